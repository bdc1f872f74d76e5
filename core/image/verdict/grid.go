package verdict

import "stepglass/core/image/raster"

const (
	minCellBits = 3
	// Cells grow with the image, so that there are never more than this.
	maxCells = 1 << 17
	// Changes this close, in pixels, are one region. It joins the words of a line and the lines of a paragraph.
	regionGap = 16
)

// grid sums up pixels by small squares, so that memory does not grow with their number.
type grid[Sum any] struct {
	cellBits, columns int
	// cells has nil where nothing was added.
	cells []*cell[Sum]
}

type cell[Sum any] struct {
	// box spans the pixels that were added.
	box raster.Box
	sum Sum
}

func newGrid[Sum any](size raster.Size) grid[Sum] {
	g := grid[Sum]{cellBits: minCellBits}
	for (size.Width>>g.cellBits+1)*(size.Height>>g.cellBits+1) > maxCells {
		g.cellBits++
	}
	g.columns = size.Width>>g.cellBits + 1
	g.cells = make([]*cell[Sum], g.columns*(size.Height>>g.cellBits+1))
	return g
}

func (g *grid[Sum]) index(x, y int) int { return y>>g.cellBits*g.columns + x>>g.cellBits }

// add takes as much of the columns [x, end) as lies in one cell. Rows must come from top to bottom.
func (g *grid[Sum]) add(x, end, y int) (sum *Sum, count int) {
	at := g.index(x, y)
	end = min(end, (x>>g.cellBits+1)<<g.cellBits)
	c := g.cells[at]
	if c == nil {
		c = &cell[Sum]{box: raster.Box{X: x, Y: y}}
		g.cells[at] = c
	}
	left := min(c.box.X, x)
	c.box.X, c.box.Width, c.box.Height = left, max(c.box.Right(), end)-left, y+1-c.box.Y
	return &c.sum, end - x
}

// eachNear visits the cells that may hold a pixel within regionGap of the one at that index.
func (g *grid[Sum]) eachNear(at int, visit func(other int)) {
	reach, column, row := (regionGap-1)>>g.cellBits+1, at%g.columns, at/g.columns
	for y := max(0, row-reach); y <= min(len(g.cells)/g.columns-1, row+reach); y++ {
		for other := y*g.columns + max(0, column-reach); other <= y*g.columns+min(g.columns-1, column+reach); other++ {
			if g.cells[other] != nil {
				visit(other)
			}
		}
	}
}

// eachCluster visits the included cells, in groups that lie close together.
// It measures between their pixels, so that the groups do not depend on where cells fall.
func (g *grid[Sum]) eachCluster(include func(*Sum) bool, visit func(box raster.Box, cells []*cell[Sum])) {
	waiting := make([]bool, len(g.cells))
	for at, c := range g.cells {
		waiting[at] = c != nil && include(&c.sum)
	}
	var stack []int
	var cells []*cell[Sum]
	for start := range waiting {
		if !waiting[start] {
			continue
		}
		var whole raster.Box
		for stack, cells, waiting[start] = append(stack, start), cells[:0], false; len(stack) > 0; {
			at := stack[len(stack)-1]
			box := g.cells[at].box
			stack, cells, whole = stack[:len(stack)-1], append(cells, g.cells[at]), whole.Union(box)
			g.eachNear(at, func(other int) {
				if waiting[other] && gapBetween(box, g.cells[other].box) < regionGap {
					waiting[other], stack = false, append(stack, other)
				}
			})
		}
		visit(whole, cells)
	}
}

func gapBetween(a, b raster.Box) int {
	return max(a.X-b.Right(), b.X-a.Right(), a.Y-b.Bottom(), b.Y-a.Bottom())
}
