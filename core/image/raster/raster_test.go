package raster_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"stepglass/core/abi/fault"
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
	images "stepglass/core/image/raster/rastertest"
)

func readAll(data []byte) (pixels []uint32, err error) {
	opened, err := raster.Open("the image", data)
	if err != nil {
		return nil, err
	}
	rows := opened.Rows(0)
	for range opened.Size().Height {
		row, err := rows.Next()
		if err != nil {
			return nil, err
		}
		pixels = append(pixels, row...)
	}
	return pixels, nil
}

// expectPixelsOfImagePNG holds for every file that image/png accepts.
func expectPixelsOfImagePNG(t *testing.T, data []byte) {
	t.Helper()
	if config, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && config.Width*config.Height > 1<<20 {
		t.Skip("too large for the oracle")
	}
	got, err := readAll(data)
	oracle, oracleErr := png.Decode(bytes.NewReader(data))
	if oracleErr != nil {
		return
	}
	if err != nil {
		t.Fatalf("image/png reads this, but: %v", err)
	}
	for i, pixel := range got {
		x, y := i%oracle.Bounds().Dx(), i/oracle.Bounds().Dx()
		want := color.NRGBA64Model.Convert(oracle.At(x, y)).(color.NRGBA64)
		if c, ok := oracle.At(x, y).(color.NRGBA); ok {
			want = color.NRGBA64{R: 257 * uint16(c.R), G: 257 * uint16(c.G), B: 257 * uint16(c.B), A: 257 * uint16(c.A)}
		}
		for channel, sample := range []uint16{want.R, want.G, want.B, want.A} {
			if uint8(pixel>>(8*channel)) != uint8(float64(sample)/257+0.5) {
				t.Fatalf("pixel %d,%d is %08x, want %v", x, y, pixel, want)
			}
		}
	}
	if len(got) != oracle.Bounds().Dx()*oracle.Bounds().Dy() {
		t.Fatalf("%d pixels for %v", len(got), oracle.Bounds())
	}
}

// filteredRows has every filter, and runs of zeros that make rows repeat.
func filteredRows(random *rand.Rand, width, height, channels int) []byte {
	var rows []byte
	for range height {
		rows = append(rows, byte(random.IntN(5)))
		busy := random.IntN(2)
		for range width * channels {
			rows = append(rows, byte(busy*random.IntN(256)*(random.IntN(8)/7)))
		}
	}
	return rows
}

func TestPngSuiteGivesThePixelsOfImagePNG(t *testing.T) {
	files, _ := filepath.Glob(os.Getenv("STEPGLASS_CORPUS") + "/pngsuite/*.png")
	if len(files) == 0 {
		t.Skip("STEPGLASS_CORPUS names no folder with pngsuite/")
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if _, oracleErr := png.Decode(bytes.NewReader(data)); err != nil || oracleErr != nil {
			t.Fatal(file, err, oracleErr)
		}
		t.Run(filepath.Base(file), func(t *testing.T) { expectPixelsOfImagePNG(t, data) })
	}
}

func FuzzFilteredRows(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 1))
	for width := 1; width < 40; width += 3 {
		f.Add(uint8(width), width%2 == 0, filteredRows(random, width, 20, 4-width%2))
	}
	f.Fuzz(func(t *testing.T, width uint8, alpha bool, rows []byte) {
		channels, colourType := 3, byte(2)
		if alpha {
			channels, colourType = 4, 6
		}
		stride := 1 + int(width)*channels
		expectPixelsOfImagePNG(t, images.PNG(int(width), len(rows)/stride, 8, colourType, rows[:len(rows)/stride*stride]))
	})
}

// Checksums are mended, so that the fuzzer gets past them.
func FuzzCompressedData(f *testing.F) {
	f.Add(uint8(1), uint8(1), uint8(8), uint8(2), []byte("\x78\x01\x63\x60\x60\x60\x00\x00\x00\x04\x00\x01"))
	f.Add(uint8(1), uint8(2), uint8(8), uint8(0), []byte("\x78\x01\x63\x60\x60\x60\x00\x00\x00\x04\x00\x01"))
	f.Fuzz(func(t *testing.T, width, height, depth, colourType uint8, deflated []byte) {
		expectPixelsOfImagePNG(t, images.Wrap(int(width), int(height), depth, colourType, deflated))
	})
}

func FuzzWholeFiles(f *testing.F) {
	files, _ := filepath.Glob("../../../testdata/images/*")
	for _, file := range files {
		data, _ := os.ReadFile(file)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if config, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && config.Width*config.Height > 1<<20 {
			t.Skip("slow")
		}
		if _, err := readAll(data); err != nil && fault.From(err).Code == fault.Internal {
			t.Fatal(err)
		}
		expectPixelsOfImagePNG(t, data)
	})
}

func inBlocks(width, height int, rows []byte) []byte {
	return images.PNG(width, height, 8, 2, slices.Collect(slices.Chunk(rows, 1777))...)
}

func TestReadingFromAnyRowGivesTheSameRows(t *testing.T) {
	const width, height = 23, 400
	opened := images.Open(t, inBlocks(width, height, filteredRows(rand.New(rand.NewPCG(2, 2)), width, height, 3)))
	images.Read(t, opened, 200)
	whole := images.Read(t, opened, 0)
	for from := range height {
		if got := images.Read(t, opened, from); !slices.Equal(got.Pixels, whole.Pixels[from*width:]) {
			t.Fatalf("reading from row %d differs", from)
		}
	}
}

func TestAPairGivesEachImagesOwnRowsAndKeepsTheLastFew(t *testing.T) {
	const width, stride = 9, 28
	random := rand.New(rand.NewPCG(3, 3))
	for range 300 {
		rows := filteredRows(random, width, 300, 3)
		heights := [2]int{300 - random.IntN(2)*random.IntN(200), 300 - random.IntN(2)*random.IntN(200)}
		var files [2][]byte
		for i, height := range heights {
			files[i] = inBlocks(width, height, rows[:height*stride])
			for range random.IntN(4) {
				rows[random.IntN(300)*stride+1+random.IntN(stride-1)]++
			}
		}
		want := [2]*raster.Canvas{images.Read(t, images.Open(t, files[0]), 0), images.Read(t, images.Open(t, files[1]), 0)}
		a, b := images.Open(t, files[0]), images.Open(t, files[1])
		for _, from := range []int{0, random.IntN(100)} {
			pair := raster.NewPair(a, b, from)
			var got [][2][]uint32
			for y := from; y < 300; y++ {
				rowA, rowB, err := pair.Next()
				if err != nil {
					t.Fatal(err)
				}
				got = append(got, [2][]uint32{rowA, rowB})
				for y := max(from, y+1-raster.Kept); y < from+len(got); y++ {
					for i, row := range got[y-from] {
						if y >= heights[i] && row != nil || y < heights[i] && !slices.Equal(row, want[i].Row(y)) {
							t.Fatalf("image %d, row %d is wrong at row %d", i, y, from+len(got)-1)
						}
					}
				}
			}
		}
	}
}

func TestAnImageCanBePairedWithItself(t *testing.T) {
	const width, height = 23, 400
	file := inBlocks(width, height, filteredRows(rand.New(rand.NewPCG(5, 5)), width, height, 3))
	opened, want := images.Open(t, file), images.Read(t, images.Open(t, file), 0)
	for _, from := range []int{0, 250} {
		pair := raster.NewPair(opened, opened, from)
		for y := from; y < height; y++ {
			if a, b, err := pair.Next(); err != nil || !raster.Same(a, b) || !slices.Equal(a, want.Row(y)) {
				t.Fatalf("row %d is wrong: %v", y, err)
			}
		}
	}
}

// A block ends in the middle of a row, and the files part later in that row. Filter Up carries that to the last row.
func TestASharedBookmarkHoldsNothingOfWhereTheFilesDiffer(t *testing.T) {
	const width, height, stride = 20, 140, 61
	random := rand.New(rand.NewPCG(4, 4))
	rows := make([]byte, height*stride)
	for at := range rows {
		if rows[at] = byte(random.IntN(256)); at%stride == 0 {
			rows[at] = kernel.FilterUp
		}
	}
	for y := range height {
		changed, blockEnd := slices.Clone(rows), y*stride+20
		changed[blockEnd+30]++
		file := images.PNG(width, height, 8, 2, changed[:blockEnd], changed[blockEnd:])
		a, b := images.Open(t, images.PNG(width, height, 8, 2, rows[:blockEnd], rows[blockEnd:])), images.Open(t, file)
		images.Read(t, a, 0)
		if _, _, err := raster.NewPair(a, b, 0).Next(); err != nil {
			t.Fatal(err)
		}
		if got, want := images.Read(t, b, height-1), images.Read(t, images.Open(t, file), height-1); !slices.Equal(got.Pixels, want.Pixels) {
			t.Fatalf("a change in row %d is lost", y)
		}
	}
}

func TestEncodedPNGsDecodeToTheSamePixels(t *testing.T) {
	page := images.Page(37, 50, 1)
	page.Pixels[5] = 0x80123456
	encoded, err := raster.EncodePNG(images.Open(t, must(raster.EncodePNG(page))))
	if err != nil || !slices.Equal(images.Read(t, images.Open(t, encoded), 0).Pixels, page.Pixels) {
		t.Fatal("the pixels changed", err)
	}
	must(png.Decode(bytes.NewReader(encoded)))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestBadImagesNameTheirCauseBeforeAnyLargeAllocation(t *testing.T) {
	sound := must(raster.EncodePNG(images.Page(40, 40, 1)))
	flipped := slices.Clone(sound)
	flipped[len(flipped)/2] ^= 1
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 64, 64)), nil); err != nil {
		t.Fatal(err)
	}
	vast := bytes.Replace(photo.Bytes(), []byte("\x08\x00\x40\x00\x40"), []byte("\x08\x25\x00\x25\x00"), 1)
	for want, files := range map[string][][]byte{
		"the image is empty":                                                   {nil},
		"the image is cut short":                                               {sound[:5], sound[:60], sound[:len(sound)-1], photo.Bytes()[:photo.Len()-9], vast, []byte("RIFF\xff\x00\x00\x00WEBP")},
		"the image is corrupt (a checksum does not match)":                     {flipped},
		"the image is corrupt (its size is 0×4)":                               {images.PNG(0, 4, 8, 6)},
		"the image is corrupt (too little data for 9000×9000)":                 {images.PNG(9000, 9000, 16, 6), images.PNG(9000, 9000, 8, 6)},
		"the image is corrupt (its pixel data ends early)":                     {images.PNG(1, 2, 8, 2, make([]byte, 4))},
		"the image is corrupt (its pixel data does not inflate)":               {images.Wrap(1, 1, 8, 2, []byte("\x78\x01\xff\xff\xff"))},
		"the image is corrupt (a row has an unknown filter)":                   {images.PNG(1, 1, 8, 2, []byte{5, 0, 0, 0})},
		"the image is corrupt (its pixel data does not end with the last row)": {images.PNG(1, 1, 8, 2, make([]byte, 8))},
		"the image is 40000×40000, past the limit of 1000 megapixels":          {images.PNG(40000, 40000, 8, 6)},
		"the image is 20000×20000, past the limit of 100 megapixels":           {images.PNG(20000, 20000, 8, 0)},
		"the image is 2000000×1, past the limit of 1048576 pixels a side":      {images.PNG(2000000, 1, 8, 6)},
		"the image is not a PNG, WebP or JPEG file":                            {[]byte("<html>")},
		"the image is a Git LFS pointer; run `git lfs pull`":                   {[]byte("version https://git-lfs.github.com/spec/v1\n")},
	} {
		for i, data := range files {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := readAll(data)
			runtime.ReadMemStats(&after)
			if found := raster.Check("the image", data); !strings.Contains(want, "pixel data") && !strings.Contains(want, "filter") && (found == nil || found.Error() != want) {
				t.Errorf("file %d: Check gave %v, want %s", i, found, want)
			}
			if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || err.Error() != want || allocated > 1<<20 {
				t.Errorf("file %d: got %v after %d bytes, want %s", i, err, allocated, want)
			}
		}
	}
}
