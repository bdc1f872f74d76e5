package term

import (
	"encoding/base64"
	"fmt"

	"stepglass/core/image/raster"
	"stepglass/core/render/picture"
)

// iTerm2 and tmux both drop a sequence longer than this.
const itermMaxBytes = 1 << 20

func (p *Page) iterm(drawn picture.Picture) error {
	png, err := raster.EncodePNG(drawn.Canvas)
	// The terminal scales the image to its cells, so a coarser one takes the same place.
	for canvas := drawn.Canvas; err == nil && base64.StdEncoding.EncodedLen(len(png)) > itermMaxBytes-200; {
		canvas = halve(canvas)
		png, err = raster.EncodePNG(canvas)
	}
	if err != nil {
		return err
	}
	sequence := fmt.Sprintf("\x1b]1337;File=inline=1;size=%d;width=%d;height=%d;preserveAspectRatio=0:%s\a",
		len(png), drawn.Columns, drawn.Rows, base64.StdEncoding.EncodeToString(png))
	if p.terminal.inTmux() {
		// tmux does not see the image move the cursor, so the cursor is put back.
		p.overRows(drawn.Rows, func() { p.passThrough("\x1b7" + sequence + "\x1b8") })
	} else {
		p.out.WriteString(p.indent + sequence + "\n")
	}
	return nil
}

func halve(canvas *raster.Canvas) *raster.Canvas {
	half := raster.NewCanvas((canvas.Width+1)/2, (canvas.Height+1)/2)
	for y := range half.Height {
		for x := range half.Width {
			half.Row(y)[x] = canvas.Row(2 * y)[2*x]
		}
	}
	return half
}
