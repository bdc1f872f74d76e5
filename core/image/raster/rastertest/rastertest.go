// Package rastertest makes and reads images for tests.
package rastertest

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"testing"

	"stepglass/core/image/raster"
)

// Colours, as package kernel's pixels.
const (
	White uint32 = 0xffffffff
	Black uint32 = 0xff000000
)

// Blank is a canvas of one colour.
func Blank(width, height int, colour uint32) *raster.Canvas {
	return Fill(raster.NewCanvas(width, height), raster.Box{Width: width, Height: height}, colour)
}

// Fill paints a box, and returns the canvas.
func Fill(canvas *raster.Canvas, box raster.Box, colour uint32) *raster.Canvas {
	for y := box.Y; y < box.Bottom(); y++ {
		for x := box.X; x < box.Right(); x++ {
			canvas.Row(y)[x] = colour
		}
	}
	return canvas
}

// Page is like text on white: bands of ten speckled rows, with ten blank ones between.
func Page(width, height int, seed uint64) *raster.Canvas {
	random, canvas := rand.New(rand.NewPCG(seed, 0)), Blank(width, height, White)
	for y := range height {
		for x := 4; x < width-4 && y%20 >= 5 && y%20 < 15; x++ {
			if random.IntN(3) == 0 {
				canvas.Row(y)[x] = Black | random.Uint32N(200)*0x010101
			}
		}
	}
	return canvas
}

// Read decodes an image from one row on.
func Read(t testing.TB, image raster.Image, from int) *raster.Canvas {
	t.Helper()
	canvas, rows := raster.NewCanvas(image.Size().Width, image.Size().Height-from), image.Rows(from)
	for y := range canvas.Height {
		row, err := rows.Next()
		if err != nil {
			t.Fatal(err)
		}
		copy(canvas.Row(y), row)
	}
	return canvas
}

// Open opens an image that must be sound.
func Open(t testing.TB, data []byte) raster.Image {
	t.Helper()
	image, err := raster.Open("the image", data)
	if err != nil {
		t.Fatal(err)
	}
	return image
}

// PNG wraps filtered rows, as they are, in a file with right checksums. A deflate block ends after each part.
func PNG(width, height int, depth, colourType byte, parts ...[]byte) []byte {
	var deflated bytes.Buffer
	writer := zlib.NewWriter(&deflated)
	for _, part := range parts {
		_, _ = writer.Write(part)
		_ = writer.Flush()
	}
	_ = writer.Close()
	return Wrap(width, height, depth, colourType, deflated.Bytes())
}

// Wrap puts a zlib stream, sound or not, in a file with right checksums.
func Wrap(width, height int, depth, colourType byte, deflated []byte) []byte {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), uint32(width)), uint32(height))
	file, half := []byte("\x89PNG\r\n\x1a\n"), len(deflated)/2
	for _, chunk := range [][]byte{
		append(header, depth, colourType, 0, 0, 0),
		append([]byte("IDAT"), deflated[:half]...), append([]byte("IDAT"), deflated[half:]...), []byte("IEND"),
	} {
		file = append(binary.BigEndian.AppendUint32(file, uint32(len(chunk)-4)), chunk...)
		file = binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(chunk))
	}
	return file
}
