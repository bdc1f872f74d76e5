// Playwright's comparator is the oracle for counts, in js/test/compare.test.mjs.
package pixeldiff

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
	images "stepglass/core/image/raster/rastertest"
)

func TestScanCountsBothKindsAndBoxesThem(t *testing.T) {
	diff := images.Blank(100, 50, images.White)
	images.Fill(diff, raster.Box{X: 40, Y: 3, Width: 5, Height: 4}, kernel.Red)
	images.Fill(diff, raster.Box{X: 99, Y: 20, Width: 1, Height: 2}, kernel.Yellow)
	images.Fill(diff, raster.Box{X: 7, Y: 30, Width: 1, Height: 1}, kernel.Red)
	images.Fill(diff, raster.Box{X: 0, Y: 40, Width: 9, Height: 9}, kernel.Red-1)
	got, err := Scan(diff)
	want := Marks{Width: 100, Height: 50, Different: 21, AntiAliased: 2, Box: &raster.Box{X: 7, Y: 3, Width: 93, Height: 28}}
	if err != nil || !cmp.Equal(got, want) {
		t.Fatal(cmp.Diff(want, got), err)
	}
}

func TestColoursWithinTheSafeGapNeverExceedTheThreshold(t *testing.T) {
	for step := range 1001 {
		threshold := NewThreshold(float64(step) / 1000)
		// The distance is convex, so it is largest at a corner of the cube.
		for corner := range uint32(8) {
			p := (corner&1 | corner&2<<7 | corner&4<<14) * uint32(threshold.safeGap)
			if q := uint32(threshold.safeGap)*0x010101 - p; threshold.Exceeded(p|kernel.Opaque, q|kernel.Opaque) {
				t.Fatalf("%06x and %06x exceed threshold %v", p, q, float64(step)/1000)
			}
		}
	}
}

func TestNoTwoColoursShareAnExactBrightness(t *testing.T) {
	red, green, blue := exactBrightness(1), exactBrightness(1<<8), exactBrightness(1<<16)
	if float64(red)/brightnessUnit != brightness(1, 0, 0) || float64(green)/brightnessUnit != brightness(0, 1, 0) || float64(blue)/brightnessUnit != brightness(0, 0, 1) {
		t.Fatal("the weights are not those of brightness")
	}
	for r := -255; r <= 255; r++ {
		for b := -255; b <= 255; b++ {
			if (r != 0 || b != 0) && (r*red+b*blue)%green == 0 {
				t.Fatalf("a step of %d in red and %d in blue can be undone in green", r, b)
			}
		}
	}
}

func TestTheWholeNumberShortcutsAgreeWithFloats(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 100_000 {
		var colours [6]uint32
		for i := range colours {
			colours[i] = kernel.Opaque | random.Uint32()&[]uint32{0xffffff, 0x030303}[random.IntN(2)]
		}
		var rows [3]three
		for i := range 9 {
			rows[i/3][i%3] = colours[random.IntN(len(colours))]
		}
		got, want := opaqueSlope(&rows[0], &rows[1], &rows[2]), slope(&raster.Window{1: rows[0][:], rows[1][:], rows[2][:]}, 1)
		var counts three
		kernel.EqualNeighbours(rows[0][:], rows[1][:], rows[2][:], counts[:])
		if counts[1] <= maxEqualOnSlope && (got.found || want.found) && got != want {
			t.Fatalf("%x: got %v, want %v", rows, got, want)
		}
		threshold, grey := NewThreshold(random.Float64()), kernel.Opaque|0x010101*random.Uint32N(256)
		for _, q := range []uint32{grey, colours[0], colours[0] >> 1} {
			if threshold.surelyExceeded(kernel.Opaque, q) && !threshold.Exceeded(kernel.Opaque, q) {
				t.Fatalf("%08x is within %v of black", q, threshold)
			}
		}
	}
}

func TestTheDiffImageHoldsTheCountedMarks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(50) {
		a, b := images.Page(10+random.IntN(40), 10+random.IntN(40), seed), images.Page(10+random.IntN(40), 10+random.IntN(40), seed+1)
		threshold := NewThreshold(random.Float64() / 2)
		counted, _ := Compare(a, b, threshold)
		drawn := DiffImage(a, b, threshold)
		if scanned, err := Scan(drawn); err != nil || !cmp.Equal(scanned, counted) || counted.Different == 0 {
			t.Fatal(cmp.Diff(counted, scanned), err)
		}
		if from := random.IntN(10); !cmp.Equal(images.Read(t, drawn, from).Pixels, images.Read(t, drawn, 0).Pixels[from*counted.Width:]) {
			t.Fatalf("reading from row %d differs", from)
		}
	}
}

func TestEqualNeedsEveryPixelAndTheSize(t *testing.T) {
	page, tinted := images.Page(30, 30, 1), images.Page(30, 30, 1)
	tinted.Pixels[899]--
	for _, c := range []struct {
		a, b *raster.Canvas
		want bool
	}{{page, images.Page(30, 30, 1), true}, {page, tinted, false}, {raster.NewCanvas(3, 3), raster.NewCanvas(3, 4), false}} {
		if marks, err := Compare(c.a, c.b, NewThreshold(DefaultThreshold)); err != nil || marks.Equal != c.want || marks.Different != 0 {
			t.Error(marks, err)
		}
	}
}

func TestAWideAndATallImageAreRefusedTogether(t *testing.T) {
	_, err := Compare(raster.NewCanvas(100_000, 1), raster.NewCanvas(1, 100_000), NewThreshold(0))
	if want := "the area that covers both images is 100000×100000, past the limit of 1000 megapixels"; err == nil || err.Error() != want {
		t.Fatal(err)
	}
}
