// Package picture draws a change, small enough for a terminal and zoomed so that it can be read.
package picture

import (
	"math"

	"stepglass/core/image/raster"
)

// Scene is what there is to show. Expected and Actual are nil when only the diff could be read.
type Scene struct {
	Expected, Actual, Diff raster.Image
	// Captions name Expected, Actual and Diff.
	Captions [3]string
	Focus    raster.Box
}

// Room is the space on the terminal, in cells.
type Room struct {
	Columns, Rows int
	// CellAspect is a cell's height over its width.
	CellAspect float64
	// Cell is how many of the canvas's pixels fill one cell.
	Cell raster.Size
}

// Picture is a canvas of whole cells, transparent between its panels.
type Picture struct {
	Canvas        *raster.Canvas
	Columns, Rows int
	// Captions take one more row. A diff on its own has none.
	Captions []Caption
}

// Caption is a panel's name and the column where the panel starts.
type Caption struct {
	Text   string
	Column int
}

// Draw stays within the room, captions included.
func Draw(scene Scene, room Room) (Picture, error) {
	panels, zoom, err := layOut(scene, room)
	if err != nil {
		return Picture{}, err
	}
	rows := panels[0].rows
	p, corners := Picture{Columns: -panelGap}, make([]struct{ column, row int }, len(panels))
	for i, panel := range panels {
		if panel.isBelow {
			corners[i].row = rows + 1
			p.Captions[0].Text += " above, " + panel.caption + " below"
			continue
		}
		corners[i].column = p.Columns + panelGap
		p.Columns += panelGap + panel.columns
		if len(panels) > 1 {
			p.Captions = append(p.Captions, Caption{panel.caption, corners[i].column})
		}
	}
	p.Rows = corners[len(corners)-1].row + rows
	p.Canvas = raster.NewCanvas(p.Columns*room.Cell.Width, p.Rows*room.Cell.Height)
	for i, panel := range panels {
		s := sampler{
			canvas: p.Canvas, crop: panel.crop,
			left: corners[i].column * room.Cell.Width, width: panel.columns * room.Cell.Width,
			top: corners[i].row * room.Cell.Height, height: rows * room.Cell.Height,
			stepX: zoom.columnPixels / float64(room.Cell.Width), stepY: zoom.rowPixels / float64(room.Cell.Height),
		}
		if err := s.paint(panel.image, panel.isDiff); err != nil {
			return Picture{}, err
		}
	}
	return p, nil
}

// cells is how many cells it takes to cover that many of an image's pixels.
func cells(pixels, perCell float64) int { return max(1, int(math.Ceil(pixels/perCell-1e-6))) }
