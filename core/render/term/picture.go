package term

import (
	"cmp"
	"math"
	"strings"

	"stepglass/core/image/raster"
	"stepglass/core/render/picture"
)

const (
	defaultRows, maxRows = 16, 200
	defaultCellAspect    = 2.1
	// Sixel has no unit but pixels, so this is a guess at a small cell. The other protocols scale to the cells.
	cellPixels = 8
)

// PictureMode settles Auto, and gives Off where no picture can be drawn.
func (t Terminal) PictureMode() Mode {
	switch {
	case !t.Colors:
	case t.Mode == Blocks || t.Mode == Kitty || t.Mode == Iterm || t.Mode == Sixel:
		return t.Mode
	case t.Mode != Off && t.IsTTY && t.Environment["CI"] == "":
		return Blocks
	}
	return Off
}

func (t Terminal) trueColor() bool {
	announced := strings.ToLower(t.Environment["COLORTERM"])
	return announced == "truecolor" || announced == "24bit" || t.Environment["FORCE_COLOR"] == "3" ||
		strings.HasSuffix(t.Environment["TERM"], "-direct")
}

func (t Terminal) inTmux() bool { return t.Environment["TMUX"] != "" }

// Picture draws the scene, unless the mode is off.
func (p *Page) Picture(scene picture.Scene) error {
	mode := p.terminal.PictureMode()
	if mode == Off {
		return nil
	}
	room := picture.Room{
		Columns: p.columns(), Rows: max(1, min(cmp.Or(p.terminal.MaxRows, defaultRows), maxRows)),
		CellAspect: max(0.25, min(cmp.Or(p.terminal.CellAspect, defaultCellAspect), 8)), Cell: raster.Size{Width: 1, Height: 2},
	}
	if mode != Blocks {
		room.Cell = raster.Size{Width: cellPixels, Height: int(math.Round(cellPixels * room.CellAspect))}
		room.Rows = min(room.Rows, len(kittyNumerals))
	}
	drawn, err := picture.Draw(scene, room)
	if err != nil {
		return err
	}
	if captions := captionLine(drawn.Captions); captions != "" {
		p.Line(Dim, captions)
	}
	switch mode {
	case Kitty:
		return p.kitty(drawn)
	case Iterm:
		return p.iterm(drawn)
	case Sixel:
		p.sixel(drawn.Canvas)
	default:
		p.blocks(drawn.Canvas)
	}
	return nil
}

func captionLine(captions []picture.Caption) (line string) {
	for i, caption := range captions {
		name := caption.Text
		if i+1 < len(captions) {
			name = name[:min(len(name), captions[i+1].Column-caption.Column-1)]
		}
		line += strings.Repeat(" ", caption.Column-len(line)) + name
	}
	return line
}

// passThrough hands a sequence that tmux does not know to the terminal outside it.
func (p *Page) passThrough(sequence string) {
	if p.terminal.inTmux() {
		sequence = "\x1bPtmux;" + strings.ReplaceAll(sequence, "\x1b", "\x1b\x1b") + "\x1b\\"
	}
	p.out.WriteString(sequence)
}
