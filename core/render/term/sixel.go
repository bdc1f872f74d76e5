package term

import (
	"fmt"
	"strings"

	"stepglass/core/image/raster"
)

// sixel uses xterm's palette under its own numbers, so that a later picture cannot recolour an earlier one
// on a terminal whose colour registers are shared.
func (p *Page) sixel(canvas *raster.Canvas) {
	// The second parameter leaves unset pixels as they are; the raster attributes make pixels square.
	fmt.Fprintf(&p.out, "%s\x1bP0;1;0q\"1;1;%d;%d", p.indent, canvas.Width, canvas.Height)
	var defined [256]bool
	for top := 0; top < canvas.Height; top += 6 {
		if top > 0 {
			p.out.WriteByte('-')
		}
		for index, bits := range sixelBand(canvas, top) {
			if bits == nil {
				continue
			}
			if !defined[index] {
				r, g, b := paletteChannels(index)
				fmt.Fprintf(&p.out, "#%d;2;%d;%d;%d", index, percent(r), percent(g), percent(b))
				defined[index] = true
			}
			fmt.Fprintf(&p.out, "#%d", index)
			p.sixelRuns(bits)
			p.out.WriteByte('$')
		}
	}
	p.out.WriteString("\x1b\\\n")
}

func percent(channel int) int { return (channel*100 + 127) / 255 }

// sixelBand gives, for each colour in six rows, which of them it fills in each column.
func sixelBand(canvas *raster.Canvas, top int) (band [256][]byte) {
	last, index := uint32(0), 0
	for bit := range min(6, canvas.Height-top) {
		for x, pixel := range canvas.Row(top + bit) {
			if pixel == 0 {
				continue
			}
			if pixel != last {
				last, index = pixel, nearestInPalette(pixel)
			}
			if band[index] == nil {
				band[index] = make([]byte, 0, canvas.Width)
			}
			band[index] = band[index][:max(len(band[index]), x+1)]
			band[index][x] |= 1 << bit
		}
	}
	return band
}

func (p *Page) sixelRuns(bits []byte) {
	for len(bits) > 0 {
		run := 1
		for run < len(bits) && bits[run] == bits[0] {
			run++
		}
		if character := string(rune('?' + bits[0])); run > 3 {
			fmt.Fprintf(&p.out, "!%d%s", run, character)
		} else {
			p.out.WriteString(strings.Repeat(character, run))
		}
		bits = bits[run:]
	}
}
