package term

import (
	"encoding/base64"
	"fmt"
	"strings"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
	"stepglass/core/render/picture"
)

const (
	kittyChunkBytes  = 4096
	kittyPlaceholder = "\U0010EEEE"
)

// kittyNumerals are the combining marks that stand for 0, 1, 2… on a placeholder.
var kittyNumerals = [...]rune{
	0x305, 0x30d, 0x30e, 0x310, 0x312, 0x33d, 0x33e, 0x33f, 0x346, 0x34a, 0x34b, 0x34c, 0x350, 0x351, 0x352, 0x357,
	0x35b, 0x363, 0x364, 0x365, 0x366, 0x367, 0x368, 0x369, 0x36a, 0x36b, 0x36c, 0x36d, 0x36e, 0x36f, 0x483, 0x484,
	0x485, 0x486, 0x487, 0x592, 0x593, 0x594, 0x595, 0x597, 0x598, 0x599, 0x59c, 0x59d, 0x59e, 0x59f, 0x5a0, 0x5a1,
	0x5a8, 0x5a9, 0x5ab, 0x5ac, 0x5af, 0x5c4, 0x610, 0x611, 0x612, 0x613, 0x614, 0x615, 0x616, 0x617, 0x657, 0x658,
}

func (p *Page) kitty(drawn picture.Picture) error {
	png, err := raster.EncodePNG(drawn.Canvas)
	if err != nil {
		return err
	}
	// q=2 keeps the terminal from answering into the user's shell.
	control := fmt.Sprintf("a=T,f=100,q=2,c=%d,r=%d", drawn.Columns, drawn.Rows)
	if !p.terminal.inTmux() {
		p.overRows(drawn.Rows, func() { p.kittyTransmit(control+",C=1", png) })
		return nil
	}
	// tmux cannot place an image, but it does scroll and redraw the placeholder characters that show one.
	// The id's low byte travels as a palette colour, which every tmux passes on unchanged.
	hash := kernel.Hash(drawn.Canvas.Pixels)
	low, high := firstInCube+int(hash%240), int(hash>>32)%len(kittyNumerals)
	p.kittyTransmit(fmt.Sprintf("%s,U=1,i=%d", control, high<<24|low), png)
	for row := range drawn.Rows {
		// A bare placeholder continues the one on its left.
		fmt.Fprintf(&p.out, "%s\x1b[38;5;%dm%s%c%c%c%s\x1b[39m\n", p.indent, low, kittyPlaceholder,
			kittyNumerals[row], kittyNumerals[0], kittyNumerals[high], strings.Repeat(kittyPlaceholder, drawn.Columns-1))
	}
	return nil
}

func (p *Page) kittyTransmit(control string, png []byte) {
	for payload := base64.StdEncoding.EncodeToString(png); payload != ""; control = "q=2" {
		chunk := payload[:min(len(payload), kittyChunkBytes)]
		payload = payload[len(chunk):]
		p.passThrough(fmt.Sprintf("\x1b_G%s,m=%d;%s\x1b\\", control, min(1, len(payload)), chunk))
	}
}

// overRows makes room first, then draws from its top without moving the cursor, and ends below it.
func (p *Page) overRows(rows int, draw func()) {
	fmt.Fprintf(&p.out, "%s\x1b[%dA%s", strings.Repeat("\n", rows), rows, p.indent)
	draw()
	fmt.Fprintf(&p.out, "\x1b[%dB\r", rows)
}
