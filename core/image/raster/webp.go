package raster

import (
	"encoding/binary"
	"image"
	"io"

	"golang.org/x/image/webp"

	"stepglass/core/image/vp8l"
)

func inspectWebP(f file) (opener, error) {
	if 8+int(binary.LittleEndian.Uint32(f.data[4:])) > len(f.data) {
		return nil, f.cut()
	}
	if chunk := losslessChunk(f.data); chunk != nil {
		return inspectLossless(f, chunk)
	}
	if _, err := statedSize(f, webp.DecodeConfig); err != nil {
		return nil, err
	}
	return decodeWhole(f, func(r io.Reader) (image.Image, error) {
		whole, err := webp.Decode(r)
		switch lossy := whole.(type) {
		case *image.YCbCr:
			stretchVideoRange(lossy)
		case *image.NYCbCrA:
			stretchVideoRange(&lossy.YCbCr)
		}
		return whole, err
	}), nil
}

// losslessChunk gives nil for a lossy, animated or broken file.
func losslessChunk(data []byte) []byte {
	for rest := data[12:]; len(rest) >= 8; {
		kind, size := string(rest[:4]), int(binary.LittleEndian.Uint32(rest[4:]))
		if rest = rest[8:]; size > len(rest) {
			break
		}
		if kind == "VP8L" {
			return rest[:size]
		}
		rest = rest[min(len(rest), size+size%2):]
	}
	return nil
}

func inspectLossless(f file, chunk []byte) (opener, error) {
	width, height, err := vp8l.Size(chunk)
	if err != nil {
		return nil, f.corrupt(err.Error())
	}
	return func() (Image, error) {
		pixels, err := vp8l.Decode(chunk)
		if err != nil {
			return nil, f.corrupt(err.Error())
		}
		return &Canvas{width, height, pixels}, nil
	}, f.checkSize(Size{width, height}, maxDecodedPixels)
}

// Lossy WebP stores video's narrow range, which image.YCbCr would read as JPEG's full one.
func stretchVideoRange(m *image.YCbCr) {
	stretch := func(plane []uint8, from, to, span float64) {
		for i, value := range plane {
			plane[i] = uint8(max(0, min(255, float64((float64(value)-from)*255)/span+to+0.5)))
		}
	}
	stretch(m.Y, 16, 0, 219)
	stretch(m.Cb, 128, 128, 224)
	stretch(m.Cr, 128, 128, 224)
}
