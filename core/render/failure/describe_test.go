package failure

import (
	"os"
	"strings"
	"testing"

	"stepglass/core/image/raster"
	images "stepglass/core/image/raster/rastertest"
	"stepglass/core/render/term"
	"stepglass/core/snapshot/observe"
)

// page is white with a box of each colour, far apart.
func page(t *testing.T, colours ...uint32) []byte {
	canvas := images.Blank(400, 100, images.White)
	for i, colour := range colours {
		images.Fill(canvas, raster.Box{X: 20 + 200*i, Y: 20, Width: 60, Height: 40}, colour)
	}
	file, err := raster.EncodePNG(canvas)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func describe(t *testing.T, request Request, expected, actual []byte) Description {
	request.Terminal, request.Inputs = &term.Terminal{Mode: term.Blocks, Colors: true, Columns: 80}, []Input{{}, {}, {Absent: true}}
	description, err := Describe(request, [][]byte{expected, actual, nil})
	if err != nil {
		t.Fatal(err)
	}
	return description
}

const blue, purple, red, green = 0xfffd6e0d, 0xff426fc1, 0xff0000ff, 0xff008000

func TestPicturesAreSpentOnDifferentCauses(t *testing.T) {
	request := Request{Observation: observe.Observation{Name: "first.png", Result: observe.Differs}, MaxImages: new(2)}
	for i, c := range []struct {
		actual []byte
		want   string
	}{
		{page(t, purple, red), "▀"}, {page(t, purple, red), "the same change as first.png"}, {page(t, purple, green), "▀"},
		{page(t, purple, green), "drawn above"}, {page(t, images.Black, red), "maxImages (2) reached"},
	} {
		description := describe(t, request, page(t, blue, red), c.actual)
		if request.Gallery = description.Gallery; !strings.Contains(description.Text, c.want) {
			t.Errorf("snapshot %d lacks %q:\n%s", i, c.want, description.Text)
		}
	}
}

func TestDriftIsToldAndDrawnThoughNothingIsMarked(t *testing.T) {
	drift := Request{Observation: observe.Observation{Name: "a.png", Result: observe.Tolerated}}
	told := describe(t, drift, page(t, 0xffffe2cf), page(t, 0xfff3d9e2))
	if told.Harmless || told.Finding.Marks.Box != nil || !strings.Contains(told.Text, "passed, but changed") || !strings.Contains(told.Text, "▀") {
		t.Errorf("got %+v", told)
	}
	if !strings.Contains(told.Text, "changed within the threshold · 60×40 at 20,20\n") {
		t.Errorf("got %s", told.Text)
	}
	if same := describe(t, drift, page(t, blue), page(t, blue)); !same.Harmless || same.Text != "" {
		t.Errorf("got %+v", same)
	}
	drift.Observation.Budgeted = true
	if allowed := describe(t, drift, page(t, blue), page(t, red)); allowed.Harmless || allowed.Text != "" {
		t.Errorf("got %+v", allowed)
	}
}

func TestAnUnstablePageIsNotToldThatItLacksAMap(t *testing.T) {
	mapped, err := os.ReadFile("../../../testdata/page-maps/version-1-actual.png")
	if err != nil {
		t.Fatal(err)
	}
	for result, want := range map[observe.Result]bool{observe.Differs: true, observe.Unstable: false} {
		told := describe(t, Request{Observation: observe.Observation{Result: result}}, page(t, blue), mapped)
		if strings.Contains(told.Text, "has no page map") != want {
			t.Errorf("%s:\n%s", result, told.Text)
		}
	}
}
