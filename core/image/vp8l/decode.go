// Package vp8l decodes lossless WebP (RFC 9649, section 3), which Playwright writes for a snapshot named .webp.
// x/image's decoder takes three times as long as Playwright's whole comparison; it is this one's oracle in the tests.
//
// Inside, a pixel is the format's own word: alpha, red, green and blue from the top.
package vp8l

import (
	"errors"

	"stepglass/core/image/prefix"
)

// The ways in which decoding fails.
var (
	ErrShort   = errors.New("its pixel data ends early")
	ErrCorrupt = errors.New("its pixel data is not lossless WebP")
)

const signature = 0x2f

// plane is an image, or a small one with a value for each of an image's square tiles.
type plane struct {
	width, height int
	pixels        []uint32
	// A tile's side is 1<<tileBits.
	tileBits int
}

func (p *plane) row(y int) []uint32 { return p.pixels[y*p.width:][:p.width] }

func tiles(size, tileBits int) int { return (size + 1<<tileBits - 1) >> tileBits }

type decoder struct {
	in      prefix.Input
	builder prefix.Builder
	lengths []uint8
}

// Size reads the header of a VP8L chunk's body.
func Size(chunk []byte) (width, height int, err error) {
	d := decoder{in: prefix.NewInput(chunk[:min(len(chunk), 5)])}
	width, height, sound := d.header()
	return width, height, d.failure(sound)
}

// Decode gives the pixels of a VP8L chunk's body, as package kernel has them. Check its [Size] first.
func Decode(chunk []byte) ([]uint32, error) {
	d := decoder{in: prefix.NewInput(chunk)}
	pixels := d.image()
	if err := d.failure(pixels != nil); err != nil {
		return nil, err
	}
	return pixels, nil
}

func (d *decoder) failure(sound bool) error {
	switch {
	case d.in.Overrun():
		return ErrShort
	case !sound:
		return ErrCorrupt
	}
	return nil
}

func (d *decoder) header() (width, height int, sound bool) {
	mark, width, height, _, version := d.in.Take(8), 1+d.in.Take(14), 1+d.in.Take(14), d.in.Take(1), d.in.Take(3)
	return width, height, mark == signature && version == 0
}

// image, like the methods under it, gives nil for unsound data.
func (d *decoder) image() []uint32 {
	width, height, sound := d.header()
	if !sound {
		return nil
	}
	transforms, codedWidth, sound := d.transforms(width, height)
	if !sound {
		return nil
	}
	coded := d.plane(codedWidth, height, true)
	if coded == nil {
		return nil
	}
	whole := coded
	if codedWidth != width {
		whole = &plane{width: width, height: height, pixels: make([]uint32, width*height)}
	}
	for y := range height {
		row := coded.row(y)
		for i := len(transforms) - 1; i >= 0; i-- {
			row = transforms[i](row, y)
		}
		swapRedAndBlue(whole.row(y), row)
	}
	return whole.pixels
}

// tilePlane reads the values for the tiles of an image of this size.
func (d *decoder) tilePlane(width, height int) *plane {
	tileBits := 2 + d.in.Take(3)
	p := d.plane(tiles(width, tileBits), tiles(height, tileBits), false)
	if p != nil {
		p.tileBits = tileBits
	}
	return p
}
