package raster

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"io"
	"unsafe"

	"stepglass/core/abi/fault"
)

// Bytes views pixels as R, G, B, A bytes. Wasm is little-endian.
func Bytes(pixels []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(pixels))), 4*len(pixels))
}

func inspectJPEG(f file) (opener, error) {
	size, err := statedSize(f, jpeg.DecodeConfig)
	if err != nil {
		return nil, err
	}
	// Each block of 64 pixels takes at least one bit.
	if size.Width*size.Height/64/8 > len(f.data) || !bytes.Contains(f.data, []byte("\xff\xd9")) {
		return nil, f.cut()
	}
	return decodeWhole(f, jpeg.Decode), nil
}

func statedSize(f file, decodeConfig func(io.Reader) (image.Config, error)) (Size, error) {
	config, err := decodeConfig(bytes.NewReader(f.data))
	if err != nil {
		return Size{}, f.undecodable(err)
	}
	size := Size{config.Width, config.Height}
	return size, f.checkSize(size, maxDecodedPixels)
}

func (f file) undecodable(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return f.cut()
	}
	if _, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		return fault.New(fault.Unsupported, "%s cannot be read (%v)", f.name, err)
	}
	return f.corrupt(err.Error())
}

func decodeWhole(f file, decode func(io.Reader) (image.Image, error)) opener {
	return func() (Image, error) {
		whole, err := decode(bytes.NewReader(f.data))
		if err != nil {
			return nil, f.undecodable(err)
		}
		size := decoded{whole}.Size()
		if ready, ok := whole.(*image.NRGBA); ok && ready.Stride == 4*size.Width {
			// These bytes are already a canvas's pixels.
			pixels := unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(ready.Pix))), size.Width*size.Height)
			return &Canvas{size.Width, size.Height, pixels}, nil
		}
		return decoded{whole}, nil
	}
}

type decoded struct{ whole image.Image }

func (d decoded) Size() Size { return Size{d.whole.Bounds().Dx(), d.whole.Bounds().Dy()} }

func (d decoded) Rows(from int) Rows { return &decodedRows{decoded: d, y: from} }

type decodedRows struct {
	decoded
	y    int
	ring Ring
}

func (r *decodedRows) Next() ([]uint32, error) {
	row := r.ring.Take(r.Size().Width)
	switch whole := r.whole.(type) {
	case *image.YCbCr, *image.RGBA, *image.Gray, *image.CMYK:
		// Decoders give these only for opaque images, where premultiplied alpha changes nothing.
		line := &image.RGBA{Pix: Bytes(row), Stride: 4 * len(row), Rect: image.Rect(0, 0, len(row), 1)}
		draw.Draw(line, line.Rect, whole, image.Pt(0, r.y), draw.Src)
	default:
		for x := range row {
			row[x] = straight(whole.At(x, r.y))
		}
	}
	r.y++
	return row, nil
}

func straight(c color.Color) uint32 {
	var r, g, b, a uint32
	switch c := c.(type) {
	case color.NRGBA:
		return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
	case color.NRGBA64:
		r, g, b, a = uint32(c.R), uint32(c.G), uint32(c.B), uint32(c.A)
	case color.NYCbCrA:
		r, g, b, _ = c.YCbCr.RGBA()
		a = uint32(c.A) * 257
	default:
		r, g, b, a = c.RGBA()
	}
	// Rounded, as Playwright's decoder does with 16-bit samples.
	return (r+128)/257 | (g+128)/257<<8 | (b+128)/257<<16 | (a+128)/257<<24
}
