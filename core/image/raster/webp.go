package raster

import (
	"encoding/binary"
	"image"
	"io"

	"golang.org/x/image/webp"
)

func inspectWebP(f file) (opener, error) {
	if 8+int(binary.LittleEndian.Uint32(f.data[4:])) > len(f.data) {
		return nil, f.cut()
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
