package vp8l

const (
	predictorTransform = iota
	colourTransform
	greenTransform
	paletteTransform
)

const redAndBlue = 0x00ff00ff

// transform undoes one of the encoder's steps for a row, in place if the width stays. Rows come in order.
type transform func(row []uint32, y int) []uint32

// transforms reads the encoder's steps, in its order. A palette can narrow the image for those after it.
func (d *decoder) transforms(width, height int) (all []transform, codedWidth int, sound bool) {
	var seen [4]bool
	for d.in.Take(1) == 1 {
		kind := d.in.Take(2)
		var next transform
		switch kind {
		case predictorTransform:
			if modes := d.tilePlane(width, height); modes != nil {
				next = (&predictor{modes, make([]uint32, width+1)}).undo
			}
		case colourTransform:
			if factors := d.tilePlane(width, height); factors != nil {
				next = colourFactors{factors}.undo
			}
		case greenTransform:
			next = addGreen
		case paletteTransform:
			if steps := d.plane(1+d.in.Take(8), 1, false); steps != nil {
				p := newPalette(steps.pixels, width)
				next, width = p.undo, tiles(width, p.packBits)
			}
		}
		if next == nil || seen[kind] {
			return nil, 0, false
		}
		all, seen[kind] = append(all, next), true
	}
	return all, width, true
}

func addGreen(row []uint32, _ int) []uint32 {
	for x, pixel := range row {
		row[x] = pixel&^redAndBlue | (pixel&redAndBlue+pixel>>8&255*0x10001)&redAndBlue
	}
	return row
}

func swapRedAndBlue(out, row []uint32) {
	out = out[:len(row)]
	for x, pixel := range row {
		out[x] = pixel&^redAndBlue | (pixel<<16|pixel>>16)&redAndBlue
	}
}

// colourFactors say, for each tile, how much of green was taken from red and blue, and of red from blue.
type colourFactors struct{ *plane }

func (c colourFactors) undo(row []uint32, y int) []uint32 {
	for tile, factors := range c.row(y >> c.tileBits) {
		if factors<<8 == 0 {
			continue
		}
		greenToRed, greenToBlue, redToBlue := int(int8(factors)), int(int8(factors>>8)), int(int8(factors>>16))
		part := row[tile<<c.tileBits : min(len(row), (tile+1)<<c.tileBits)]
		for x, pixel := range part {
			green := int(int8(pixel >> 8))
			red := int(pixel>>16) + greenToRed*green>>5
			blue := int(pixel) + greenToBlue*green>>5 + redToBlue*int(int8(red))>>5
			part[x] = pixel&^redAndBlue | uint32(red&255<<16|blue&255)
		}
	}
	return row
}

type palette struct {
	// An index past the last colour is transparent.
	colours [256]uint32
	// 1<<packBits indexes share the green of one coded pixel.
	packBits int
	out      []uint32
}

func newPalette(steps []uint32, width int) *palette {
	p := &palette{out: make([]uint32, width)}
	var colour channels
	for i, step := range steps {
		colour = (colour + spread(step)) & full
		p.colours[i] = colour.pixel()
	}
	for p.packBits < 3 && len(steps) <= 1<<(4>>p.packBits) {
		p.packBits++
	}
	return p
}

func (p *palette) undo(row []uint32, _ int) []uint32 {
	packBits, out := p.packBits&3, p.out
	indexBits := 8 >> packBits
	placeMask, indexMask := 1<<packBits-1, uint32(1)<<indexBits-1
	for x := range out {
		out[x] = p.colours[uint8(row[x>>packBits]>>((8+x&placeMask*indexBits)&31)&indexMask)]
	}
	return out
}
