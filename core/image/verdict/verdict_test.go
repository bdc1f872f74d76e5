// Changes that Chromium renders are in js/test/verdict.test.mjs.
package verdict

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepglass/core/image/align"
	"stepglass/core/image/kernel"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
	images "stepglass/core/image/raster/rastertest"
)

func judge(t *testing.T, expected, actual raster.Image) Change {
	t.Helper()
	change, err := Explain(expected, actual, pixeldiff.NewThreshold(0.2))
	if err != nil {
		t.Fatal(err)
	}
	return change
}

func page() *raster.Canvas { return images.Page(120, 200, 1) }

func box(x, y, width, height int) raster.Box {
	return raster.Box{X: x, Y: y, Width: width, Height: height}
}

func insert(canvas *raster.Canvas, y int, band *raster.Canvas) *raster.Canvas {
	pixels := slices.Insert(slices.Clone(canvas.Pixels), y*canvas.Width, band.Pixels...)
	return &raster.Canvas{Width: canvas.Width, Height: canvas.Height + band.Height, Pixels: pixels}
}

func cut(canvas *raster.Canvas, width, height int) *raster.Canvas {
	cropped := raster.NewCanvas(width, height)
	for y := range height {
		copy(cropped.Row(y), canvas.Row(y))
	}
	return cropped
}

func TestVerdictsAreWordedForWhatHappened(t *testing.T) {
	const blue, red, cream = 0xffeb6325, 0xff2626dc, 0xfff0fafa
	banner := images.Blank(120, 24, 0xff8ae6fd)
	button := func(colour uint32) *raster.Canvas {
		return images.Fill(images.Blank(120, 60, images.White), box(10, 10, 40, 20), colour)
	}
	dots := images.Fill(images.Fill(insert(page(), 82, banner), box(10, 141, 2, 2), images.Black), box(80, 161, 4, 3), images.Black)
	for want, pair := range map[Verdict][2]*raster.Canvas{
		{Identical, "no pixel differs"}:                                   {page(), page()},
		{Noise, "likely rendering noise · faint rounding only"}:           {images.Blank(99, 99, images.White), images.Fill(images.Blank(99, 99, images.White), box(1, 1, 5, 5), images.White-1)},
		{Shift, "24 px inserted at y=82 · the rest moved down unchanged"}: {page(), insert(page(), 82, banner)},
		{Shift, "24 px removed at y=82 · the rest moved up unchanged"}:    {insert(page(), 82, banner), page()},
		{Shift, "24 px removed at y=82 · the rest moved up unchanged · 24 px came into view, not compared"}: {
			cut(insert(page(), 82, banner), 120, 200), page(),
		},
		{Content, "24 px inserted at y=82 · 300 px added at the bottom"}:     {page(), insert(insert(page(), 200, images.Blank(120, 300, images.White)), 82, banner)},
		{Size, "1 px wider · otherwise unchanged"}:                           {cut(page(), 119, 200), page()},
		{Size, "2 px narrower, 3 px shorter · otherwise unchanged"}:          {page(), cut(page(), 118, 197)},
		{Size, "1 px shorter · otherwise unchanged"}:                         {cut(page(), 120, 190), cut(page(), 120, 189)},
		{Color, "colour changed · #2563eb → #dc2626 over 11% of the image"}:  {button(blue), button(red)},
		{Content, "2 regions changed, after 24 px inserted at y=82"}:         {page(), dots},
		{Content, "1 region changed, after 1 px inserted at y=82"}:           {page(), insert(page(), 82, images.Blank(120, 1, 0xffeeeeee))},
		{Content, "1 region changed · 1 px taller"}:                          {page(), insert(page(), 200, images.Blank(120, 1, 0xffeeeeee))},
		{Content, "1 region changed"}:                                        {button(images.White), button(0)},
		{Color, "colour changed · #ffffff → #fafaf0 over 100% of the image"}: {images.Blank(80, 80, images.White), images.Blank(80, 80, cream)},
	} {
		if got := judge(t, pair[0], pair[1]).Verdict; got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	change := judge(t, page(), dots)
	if diff := cmp.Diff([]raster.Box{box(80, 161, 4, 3), box(10, 141, 2, 2)}, change.Regions) +
		cmp.Diff([]align.Shift{{Y: 82, Rows: 24}}, change.Shifts); diff != "" {
		t.Error(diff)
	}
}

func TestOneStrayPixelIsNeverHarmless(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 300 {
		gap := random.IntN(9)
		actual := images.Fill(page(), box(random.IntN(118), 20*gap+1, 1, 1), images.Black|random.Uint32N(220)*0x010101)
		switch i % 3 {
		case 1:
			// In the same gap, the pixel could as well be part of what was inserted.
			actual = insert(actual, 20*((gap+1+random.IntN(8))%9), images.Page(120, 20, 9))
		case 2:
			actual = cut(actual, 119, 198)
		}
		if got := judge(t, page(), actual).Verdict; got.Kind != Content {
			t.Fatalf("case %d: %v", i, got)
		}
	}
}

func TestTheFingerprintFollowsTheChangeAndNotItsPlace(t *testing.T) {
	edited := func(width, height, x, y, dx int) string {
		actual := images.Fill(images.Fill(images.Blank(width, height, images.White), box(x, y, 30, 9), images.Black), box(x+dx, y+12, 2, 2), 0xff0000aa)
		return judge(t, images.Blank(width, height, images.White), actual).Fingerprint
	}
	first := edited(100, 60, 5, 5, 3)
	if moved := edited(300, 900, 131, 702, 3); moved != first {
		t.Errorf("the same change elsewhere has fingerprint %s, not %s", moved, first)
	}
	if other := edited(100, 60, 5, 5, 4); other == first {
		t.Error("another change has the same fingerprint")
	}
}

func TestRowsThatScrollAreNamedAndThoseThatComeInTellChangesApart(t *testing.T) {
	scrolled := func(toast uint32) *raster.Canvas {
		return images.Fill(page(), box(0, 185, 60, 10), toast)
	}
	withBanner := cut(insert(page(), 82, images.Blank(120, 24, 0xff8ae6fd)), 120, 200)
	red, black := judge(t, withBanner, scrolled(0xff0000ff)), judge(t, withBanner, scrolled(images.Black))
	if !strings.HasSuffix(red.Verdict.Text, " · 24 px came into view, not compared") || red.Fingerprint == black.Fingerprint {
		t.Error(red, black)
	}
	red, black = judge(t, scrolled(0xff0000ff), withBanner), judge(t, scrolled(images.Black), withBanner)
	if !strings.HasSuffix(red.Verdict.Text, " · 24 px left the view, not compared") || red.Fingerprint != black.Fingerprint {
		t.Error(red, black)
	}
}

func TestRegionsAreCappedButAllCounted(t *testing.T) {
	actual := images.Blank(600, 600, images.White)
	for i := range 400 {
		images.Fill(actual, box(i%20*30, i/20*30, 2, 2), images.Black)
	}
	if change := judge(t, images.Blank(600, 600, images.White), actual); len(change.Regions) != 100 || !strings.HasPrefix(change.Verdict.Text, "400 regions") {
		t.Fatal(len(change.Regions), change.Verdict)
	}
}

func TestACornerDrawnDifferentlyDoesNotSpoilAShift(t *testing.T) {
	card := func(shade uint32) *raster.Canvas {
		canvas := images.Fill(images.Fill(page(), box(0, 120, 120, 60), images.White), box(20, 130, 60, 40), images.Black)
		for i := range 12 {
			images.Fill(canvas, box(20, 130+i, 12-i, 1), images.White).Row(130 + i)[31-i] = images.Black | shade*0x010101
		}
		return canvas
	}
	for shade, want := range map[uint32]Kind{100 + 36: Shift, 255: Content} {
		if got := judge(t, card(100), insert(card(shade), 42, images.Blank(120, 24, 0xff8ae6fd))).Verdict; got.Kind != want {
			t.Errorf("shade %d: %v", shade, got)
		}
	}
}

// editAtRandom fills, moves or inserts something.
func editAtRandom(random *rand.Rand, canvas *raster.Canvas) *raster.Canvas {
	x, y := random.IntN(canvas.Width-1), random.IntN(canvas.Height-1)
	area, by := box(x, y, 1+random.IntN(canvas.Width-x), 1+random.IntN(canvas.Height-y)), 1+random.IntN(30)
	edited := cut(canvas, canvas.Width, canvas.Height)
	switch random.IntN(6) {
	case 0:
		return images.Fill(edited, area, images.Black|random.Uint32())
	case 1:
		return insert(canvas, y, images.Page(canvas.Width, by, random.Uint64()))
	case 2:
		return cut(canvas, max(2, canvas.Width-by%3), max(2, canvas.Height-by))
	case 3:
		for row := y + by; row < canvas.Height; row++ {
			copy(edited.Row(row)[x:], canvas.Row(row - by)[x:])
		}
	case 4:
		for row := range canvas.Height {
			copy(edited.Row(row)[min(x/4+by, canvas.Width):], canvas.Row(row)[x/4:])
		}
	default:
		for i, pixel := range edited.Pixels {
			edited.Pixels[i] = pixel &^ uint32(by)
		}
	}
	return edited
}

func TestEveryPixelThatTheLayoutLeavesIsInAPart(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for seed := range uint64(200) {
		expected := images.Fill(images.Fill(images.Page(240, 180, seed), box(40, 0, 12, 180), images.White), box(200, 0, 40, 180), images.White)
		actual := expected
		for range 1 + random.IntN(3) {
			actual = editAtRandom(random, actual)
		}
		if random.IntN(2) == 0 {
			expected, actual = actual, expected
		}
		change, covered := judge(t, expected, actual), cut(actual, actual.Width, actual.Height)
		for _, part := range change.Parts {
			for _, region := range part.Regions {
				if region.Empty() || region.Within(actual.Size()) != region {
					t.Fatalf("case %d: %v is outside the image", seed, region)
				}
				if part.Kind != Shift {
					images.Fill(covered, region, 0)
				}
			}
		}
		aligned := images.Read(t, change.Layout.Image(expected, actual), 0)
		for y := range min(aligned.Height, actual.Height) {
			for x, pixel := range covered.Row(y)[:min(aligned.Width, actual.Width)] {
				if pixel != 0 && kernel.Distance(pixel, aligned.Row(y)[x]) > slightGap {
					t.Fatalf("case %d: %d,%d is in no part of %v", seed, x, y, change.Verdict)
				}
			}
		}
	}
}
