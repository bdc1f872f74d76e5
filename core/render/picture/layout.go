package picture

import (
	"math"

	"stepglass/core/image/raster"
)

const (
	panelGap = 2
	// With less than this for each panel, there are fewer panels.
	minPanelColumns = 20
	maxPanelColumns = 60
	minPanelRows    = 4
	minStackedRows  = 6
	minDiffColumns  = 10
	margin          = 3
	// The least that is shown around a tiny change: a line of text, in pixels.
	lineHeight = 18
	// Text stays readable down to about this many pixels tall. Small text can always shrink a little.
	legibleHeight, alwaysLegible = 9, 1.3
	// A change up to this tall is taken to be a line of text.
	maxTextHeight = 48
)

type panel struct {
	image   raster.Image
	caption string
	isDiff  bool
	// isBelow puts the panel under the one before it.
	isBelow       bool
	crop          raster.Box
	columns, rows int
}

// zoom is how many of an image's pixels one cell spans.
type zoom struct{ columnPixels, rowPixels float64 }

func layOut(scene Scene, room Room) ([]panel, zoom, error) {
	panels := []panel{
		{image: scene.Expected, caption: scene.Captions[0]},
		{image: scene.Actual, caption: scene.Captions[1]},
		{image: scene.Diff, caption: scene.Captions[2], isDiff: true},
	}
	fit := (room.Columns + panelGap) / (minPanelColumns + panelGap)
	if scene.Expected == nil || fit < 2 || room.Rows <= minPanelRows {
		want := scene.Focus.Grow(margin).Within(scene.Diff.Size())
		z := room.zoomToFit(want, room.Columns, room.Rows)
		return []panel{place(panels[2], want, z, min(room.Columns, cells(float64(want.Width), z.columnPixels)+8), z.rowsFor(want, room.Rows), scene)}, z, nil
	}
	panels = panels[:min(fit, 3)]
	columns, rows := min(maxPanelColumns, (room.Columns+panelGap)/len(panels)-panelGap), room.Rows-1
	diffColumns := columns

	want := scene.Focus
	line, err := busiestLine(scene)
	if err != nil {
		return nil, zoom{}, err
	}
	if scale := legibleScale(line.Height); !line.Empty() && !room.holds(want, room.Columns/2-panelGap, rows, scale) {
		return cropToText(scene, room, line, panels, columns)
	}
	if want.Height <= maxTextHeight {
		word, textHeight, err := surroundingWord(scene)
		if err != nil {
			return nil, zoom{}, err
		}
		// The word matters more than equal panels, so the diff gives up the columns that it does not need.
		if len(panels) == 3 && word.Width+2 > columns*room.Cell.Width {
			diffColumns = min(columns, max(minDiffColumns, scene.Focus.Width+2))
			columns = min(maxPanelColumns, word.Width+2*margin, (room.Columns-diffColumns)/2-panelGap)
			diffColumns = min(columns, room.Columns-2*(columns+panelGap))
		}
		legible := int(float64(columns*room.Cell.Width) * legibleScale(textHeight))
		want = clipAround(word, scene.Focus, legible-2)
		want = raster.Box{X: want.X - 1, Y: want.Y - margin, Width: want.Width + 2, Height: want.Height + 2*margin}
	} else {
		// All of a tall change would be a sliver, so show its top.
		want.Height = min(want.Height, 2*max(want.Width, 8*columns))
		want = want.Grow(margin)
	}
	want = want.Within(scene.Diff.Size())
	z := room.zoomToFit(want, columns, rows)
	rows = z.rowsFor(want, rows)
	for i := range panels {
		if panels[i].isDiff && diffColumns < columns {
			around := clipAround(want, scene.Focus, int(float64(diffColumns)*z.columnPixels))
			panels[i] = place(panels[i], around, z, diffColumns, rows, scene)
		} else {
			panels[i] = place(panels[i], want, z, columns, rows, scene)
		}
	}
	return panels, z, nil
}

// legibleScale is how far text of that height can shrink.
func legibleScale(textHeight int) float64 {
	return max(alwaysLegible, float64(textHeight)/legibleHeight)
}

// area is how much of an image fits in those cells, when shrunk by that scale.
func (r Room) area(columns, rows int, scale float64) raster.Size {
	across := float64(r.Cell.Width) * scale
	return raster.Size{Width: max(1, int(float64(columns)*across)), Height: max(1, int(float64(rows)*across*r.squaredAspect()))}
}

func (r Room) holds(box raster.Box, columns, rows int, scale float64) bool {
	area := r.area(columns, rows, scale)
	return box.Width <= area.Width && box.Height <= area.Height
}

// cropToText shows a part of a change that is too large to read, from one line of its text.
func cropToText(scene Scene, room Room, line raster.Box, panels []panel, columns int) ([]panel, zoom, error) {
	whole, rows := scene.Focus, room.Rows-1
	scene.Focus = line
	word, _, err := surroundingWord(scene)
	// With a pixel to a column, a panel holds four letters. One above the other, they hold a dozen.
	if room.Cell.Width == 1 && (rows-1)/2 >= minStackedRows {
		panels, columns, rows = panels[:2], min(room.Columns, 2*maxPanelColumns), (rows-1)/2
		panels[1].isBelow = true
	}
	area := room.area(columns, rows, legibleScale(line.Height))
	want := raster.Box{X: max(word.X, line.Right()-area.Width) - margin, Width: area.Width, Height: max(area.Height, line.Height+2)}
	want.Y = line.Y - (want.Height-line.Height)/2
	want = want.Intersect(whole.Union(word).Grow(margin)).Within(scene.Diff.Size())
	z := room.zoomToFit(want, columns, rows)
	for i := range panels {
		panels[i] = place(panels[i], want, z, min(columns, cells(float64(want.Width), z.columnPixels)+2*margin), z.rowsFor(want, rows), scene)
	}
	return panels, z, err
}

// clipAround cuts a box down to a width, keeping the focus in the middle, or its start if it is too wide.
func clipAround(box, focus raster.Box, width int) raster.Box {
	if box.Width > width {
		x := focus.X - max(0, width-focus.Width)/2
		box.X, box.Width = max(box.X, min(x, box.Right()-width)), width
	}
	return box
}

// squaredAspect ignores a few percent, since stretching by that would blur more than it corrects.
func (r Room) squaredAspect() float64 {
	if square := float64(r.Cell.Height) / float64(r.Cell.Width); math.Abs(r.CellAspect/square-1) < 0.1 {
		return square
	}
	return r.CellAspect
}

func (r Room) zoomToFit(want raster.Box, columns, rows int) zoom {
	aspect := r.squaredAspect()
	perColumn := max(float64(want.Width)/float64(columns), float64(want.Height)/float64(rows)/aspect)
	// Enlarging goes by whole steps, which keeps pixels sharp, and by four at most.
	if across := float64(r.Cell.Width); perColumn < across {
		perColumn = across / math.Floor(min(4, across, across/perColumn))
	}
	return zoom{perColumn, perColumn * aspect}
}

// rowsFor adds some height to a flat change, to show where on the page it is.
func (z zoom) rowsFor(want raster.Box, limit int) int {
	return min(limit, cells(float64(max(want.Height, lineHeight, want.Width/3)), z.rowPixels))
}

// place centres the panel on what is wanted, and fills the rest of its cells with what lies around.
func place(p panel, want raster.Box, z zoom, columns, rows int, scene Scene) panel {
	width, height := cells(float64(columns)*z.columnPixels, 1), cells(float64(rows)*z.rowPixels, 1)
	p.crop = raster.Box{X: want.X - (width-want.Width)/2, Y: want.Y - (height-want.Height)/2, Width: width, Height: height}.
		Within(scene.Diff.Size())
	p.columns = min(columns, cells(float64(p.crop.Width), z.columnPixels))
	p.rows = min(rows, cells(float64(p.crop.Height), z.rowPixels))
	return p
}
