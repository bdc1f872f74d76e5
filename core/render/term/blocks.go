package term

import (
	"strconv"

	"stepglass/core/image/raster"
)

const foreground, background = "38", "48"

// blocks draws two pixels a cell: the upper half block in the top one's colour, on the bottom one's.
func (p *Page) blocks(canvas *raster.Canvas) {
	colour := paletteColour
	if p.terminal.trueColor() {
		colour = trueColour
	}
	for y := 0; y < canvas.Height; y += 2 {
		p.out.WriteString(p.indent)
		var upper, lower string
		set := func(layer string, current *string, pixel uint32) {
			if wanted := colour(pixel); wanted != *current {
				*current = wanted
				p.out.WriteString("\x1b[" + layer + wanted + "m")
			}
		}
		for x, top := range canvas.Row(y) {
			if top != 0 {
				set(foreground, &upper, top)
				set(background, &lower, canvas.Row(y + 1)[x])
				p.out.WriteString("▀")
				continue
			}
			if upper != "" {
				upper, lower = "", ""
				p.out.WriteString("\x1b[0m")
			}
			p.out.WriteString(" ")
		}
		p.out.WriteString("\x1b[0m\n")
	}
}

func trueColour(pixel uint32) string {
	r, g, b := channels(pixel)
	return ";2;" + strconv.Itoa(r) + ";" + strconv.Itoa(g) + ";" + strconv.Itoa(b)
}

func paletteColour(pixel uint32) string { return ";5;" + strconv.Itoa(nearestInPalette(pixel)) }
