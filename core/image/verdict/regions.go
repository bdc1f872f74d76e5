package verdict

import (
	"slices"

	"stepglass/core/image/raster"
)

const (
	// Changes this close, in pixels, are one region. It joins the words of a line and the lines of a paragraph.
	regionGap = 16
	// A moved edge gives one side what it takes from the other. Bolder type or a lost border does not.
	maxImbalancePercent = 20
	// A few pixels that changed slightly need no balance: a corner's anti-aliasing has none.
	speckPixels = 12
	// Within a box this small, one glyph for a similar one, such as 5 for S, looks just like moved edges.
	glyphWidth, glyphHeight = 12, 24
)

type region struct {
	// focus spans the part that is surely no noise.
	box, focus raster.Box
	print      uint64
	// speck is noise so small that it does not even count against a shift:
	// Chromium draws a rounded corner a little differently where it crosses a tile.
	speck bool
}

func sortLargestFirst(regions []region) {
	slices.SortStableFunc(regions, func(a, b region) int { return b.box.Width*b.box.Height - a.box.Width*a.box.Height })
}

// regions clusters the changed cells. The fingerprint covers the real ones.
func (s *survey) regions() (real, noise []region, fingerprint uint64) {
	real, noise = s.cluster(func(*cell) bool { return true })
	fingerprint = sumOfPrints(real)
	// A tint joins everything on the page into one region, which would bury a changed digit.
	if s.tinted() {
		if strong, _ := s.cluster(func(c *cell) bool { return c.strong }); len(strong) > 0 {
			real = strong
		}
	}
	return real, noise, fingerprint
}

func sumOfPrints(regions []region) (sum uint64) {
	for _, r := range regions {
		sum += r.print
	}
	return sum
}

func (g *grid) cluster(include func(*cell) bool) (real, noise []region) {
	waiting := make([]bool, len(g.cells))
	for at, c := range g.cells {
		waiting[at] = c != nil && include(c)
	}
	var stack []int
	for start := range waiting {
		if !waiting[start] {
			continue
		}
		var total cell
		var focus raster.Box
		for stack, waiting[start] = append(stack, start), false; len(stack) > 0; {
			at := stack[len(stack)-1]
			stack = g.takeNeighbours(at, waiting, stack[:len(stack)-1])
			total.absorb(g.cells[at])
			if g.cells[at].real {
				focus = focus.Union(g.cells[at].box)
			}
		}
		if focus.Empty() {
			focus = total.box
		}
		focus = focus.Grow(regionGap).Intersect(total.box)
		found := region{total.box, focus, placelessPrint(&total), total.pixels <= speckPixels && !total.marked}
		if found.speck || total.isMovedEdges() {
			noise = append(noise, found)
		} else {
			real = append(real, found)
		}
	}
	sortLargestFirst(real)
	sortLargestFirst(noise)
	return real, noise
}

// takeNeighbours measures between the changed pixels, so that the regions do not depend on where cells fall.
func (g *grid) takeNeighbours(at int, waiting []bool, stack []int) []int {
	box, reach := g.cells[at].box, (regionGap-1)>>g.cellBits+1
	column, row := at%g.columns, at/g.columns
	for y := max(0, row-reach); y <= min(len(g.cells)/g.columns-1, row+reach); y++ {
		for other := y*g.columns + max(0, column-reach); other <= y*g.columns+min(g.columns-1, column+reach); other++ {
			if !waiting[other] {
				continue
			}
			near := g.cells[other].box
			if max(near.X-box.Right(), box.X-near.Right(), near.Y-box.Bottom(), box.Y-near.Bottom()) < regionGap {
				waiting[other], stack = false, append(stack, other)
			}
		}
	}
	return stack
}

func (c *cell) absorb(other *cell) {
	c.box = c.box.Union(other.box)
	for i, net := range other.net {
		c.net[i] += net
	}
	c.gross += other.gross
	c.pixels += other.pixels
	c.print += other.print
	c.real, c.marked = c.real || other.real, c.marked || other.marked
}

func (c *cell) isMovedEdges() bool {
	imbalance := abs(c.net[0]) + abs(c.net[1]) + abs(c.net[2])
	mayBeAGlyph := c.marked && c.box.Width <= glyphWidth && c.box.Height <= glyphHeight
	return !c.real && !mayBeAGlyph && 100*imbalance < maxImbalancePercent*c.gross
}
