package explain

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stepglass/core/cause"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
	images "stepglass/core/image/raster/rastertest"
	"stepglass/core/image/verdict"
	"stepglass/core/render/picture"
	"stepglass/core/render/term"
)

func studyOf(t *testing.T, expected, actual raster.Image) *Study {
	t.Helper()
	study, err := FromPair(cause.Screenshot{Image: expected}, cause.Screenshot{Image: actual}, pixeldiff.NewThreshold(0.2))
	if err != nil {
		t.Fatal(err)
	}
	return study
}

func TestLinesSayEachThingOnceAndCountTheRest(t *testing.T) {
	white := func() *raster.Canvas { return images.Blank(100, 100, images.White) }
	study := studyOf(t, white(), images.Fill(white(), raster.Box{X: 5, Y: 5, Width: 40, Height: 30}, images.Black))
	styles := func(count int) (causes []cause.Cause) {
		for i := range count {
			causes = append(causes, cause.Cause{Kind: cause.Style, Text: fmt.Sprint("style ", i)})
		}
		return causes
	}
	for _, c := range []struct {
		kind   verdict.Kind
		causes []cause.Cause
		want   string
	}{
		{verdict.Content, study.Causes, "verdict"},
		{verdict.Content, []cause.Cause{{Kind: cause.Color, Text: "colour"}, {Kind: cause.Pixels, Text: "changed"}}, "colour|changed"},
		{verdict.Content, []cause.Cause{{Kind: cause.Pixels, Text: "canvas", Element: "canvas"}}, "canvas"},
		{verdict.Shift, []cause.Cause{{Kind: cause.Shift, Text: "inserted", Element: "p"}}, "inserted"},
		{verdict.Color, styles(1), "style 0"},
		{verdict.Noise, styles(1), "verdict|style 0"},
		{verdict.Content, styles(5), "style 0|style 1|style 2|style 3|style 4"},
		{verdict.Content, styles(9), "style 0|style 1|style 2|style 3|and 5 more causes"},
	} {
		study.Change.Verdict, study.Causes = verdict.Verdict{Kind: c.kind, Text: "verdict"}, c.causes
		page := term.NewPage(term.Terminal{}, 0)
		study.Write(page)
		if got, want := strings.ReplaceAll(page.String(), "\n", "|"), "1,200 px different · 40×30 at 5,5|"+c.want+"|"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASceneShowsTheChosenCause(t *testing.T) {
	large, small := raster.Box{X: 10, Y: 10, Width: 50, Height: 30}, raster.Box{X: 150, Y: 150, Width: 4, Height: 4}
	study := studyOf(t, images.Blank(200, 200, images.White), images.Fill(images.Fill(images.Blank(200, 200, images.White), large, images.Black), small, images.Black))
	if got := study.Scene("expected", "").Focus; got != large {
		t.Errorf("by itself it shows %v", got)
	}
	if got := study.Scene("expected", study.Causes[1].Key).Focus; got != small {
		t.Errorf("it shows %v", got)
	}
}

func TestAChangeBelowTheThresholdHasASceneToo(t *testing.T) {
	pale := raster.Box{X: 50, Y: 60, Width: 20, Height: 10}
	study := studyOf(t, images.Blank(200, 200, images.White), images.Fill(images.Blank(200, 200, images.White), pale, 0xfff0f0f0))
	if got := study.Scene("expected", "").Focus; study.Marks.Box != nil || got != pale {
		t.Errorf("with marks at %v it shows %v", study.Marks.Box, got)
	}
	if got := study.counts(); got != "changed within the threshold · 20×10 at 50,60" {
		t.Errorf("its counts are %q", got)
	}
}

func TestAWholePageOfChangedTextIsCroppedAndNotShrunk(t *testing.T) {
	drawn := draw(t, studyOf(t, images.Page(1280, 900, 1), images.Page(1280, 900, 2)),
		picture.Room{Columns: 79, Rows: 16, CellAspect: 2.1, Cell: raster.Size{Width: 1, Height: 2}})
	// Shrunk, the lines and the gaps between them would all be one grey.
	inkRows := 0
	for y := range drawn.Canvas.Height {
		if slices.ContainsFunc(drawn.Canvas.Row(y), func(pixel uint32) bool { return pixel != 0 && uint8(pixel) < 140 }) {
			inkRows++
		}
	}
	if drawn.Captions[0].Text != "expected above, actual below" || drawn.Columns != 79 || inkRows < 14 || inkRows > 20 {
		t.Errorf("%v, %d columns, %d rows of ink", drawn.Captions, drawn.Columns, inkRows)
	}
}
