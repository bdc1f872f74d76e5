package held

import (
	"errors"
	"slices"
	"testing"

	"stepglass/core/image/raster"
	images "stepglass/core/image/raster/rastertest"
)

func streamed(t *testing.T, canvas *raster.Canvas) raster.Image {
	file, err := raster.EncodePNG(canvas)
	if err != nil {
		t.Fatal(err)
	}
	return images.Open(t, file)
}

func TestPixelsStayTheSame(t *testing.T) {
	page := images.Page(90, 70, 1)
	for name, other := range map[string]*raster.Canvas{
		"equal":   page,
		"edited":  images.Fill(images.Page(90, 70, 1), raster.Box{X: 5, Y: 30, Width: 9, Height: 9}, 0xff0000ff),
		"shorter": images.Page(90, 40, 1),
		"taller":  images.Page(90, 99, 2),
		"wider":   images.Page(95, 70, 1),
	} {
		a, b := Pair(streamed(t, page), streamed(t, other))
		for got, want := range map[raster.Image]*raster.Canvas{a: page, b: other} {
			if !isInMemory(got) || got.Size() != want.Size() || !slices.Equal(images.Read(t, got, 0).Pixels, want.Pixels) {
				t.Errorf("%s: an image is not held as it was", name)
			}
		}
	}
}

func TestARowThatMovedIsKeptOnce(t *testing.T) {
	page := images.Page(90, 70, 1)
	raised := &raster.Canvas{Width: 90, Height: 60, Pixels: page.Pixels[10*90:]}
	a, b := Pair(streamed(t, page), streamed(t, raised))
	for y, row := range b.(*image).rows {
		if !raster.Same(row, a.(*image).rows[y+10]) {
			t.Fatalf("row %d is a copy", y)
		}
	}
}

type damaged struct{ size raster.Size }

func (d damaged) Size() raster.Size       { return d.size }
func (d damaged) Rows(int) raster.Rows    { return d }
func (d damaged) Next() ([]uint32, error) { return nil, errors.New("damaged") }

func TestWhatIsNotHeldComesBack(t *testing.T) {
	small := streamed(t, images.Page(90, 70, 1))
	heldA, heldB := Pair(small, small)
	for name, pair := range map[string][2]raster.Image{
		"damaged":      {small, damaged{small.Size()}},
		"large cover":  {streamed(t, images.Blank(4000, 1, images.White)), streamed(t, images.Blank(1, 4000, images.White))},
		"too tall":     {small, streamed(t, images.Blank(1, maxHeight+1, images.White))},
		"held already": {heldA, heldB},
	} {
		if a, b := Pair(pair[0], pair[1]); a != pair[0] || b != pair[1] {
			t.Errorf("%s: got other images", name)
		}
	}
}
