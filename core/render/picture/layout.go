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
	crop    raster.Box
	columns int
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
		legible := int(float64(columns*room.Cell.Width) * max(alwaysLegible, float64(textHeight)/legibleHeight))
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

// clipAround cuts a box down to a width, keeping the focus in the middle, or its start if it is too wide.
func clipAround(box, focus raster.Box, width int) raster.Box {
	if box.Width > width {
		x := focus.X - max(0, width-focus.Width)/2
		box.X, box.Width = max(box.X, min(x, box.Right()-width)), width
	}
	return box
}

func (r Room) zoomToFit(want raster.Box, columns, rows int) zoom {
	// Stretching by a few percent would blur more than it corrects.
	aspect := r.CellAspect
	if square := float64(r.Cell.Height) / float64(r.Cell.Width); math.Abs(aspect/square-1) < 0.1 {
		aspect = square
	}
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
	return p
}
