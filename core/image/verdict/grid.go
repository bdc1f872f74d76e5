package verdict

import (
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

const (
	minCellBits = 3
	// Cells grow with the image, so that there are never more than this.
	maxCells = 1 << 17
	// Bases of the positional hash. Being odd, they lose no bits.
	columnBase, rowBase = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f
)

// cell sums up the changed pixels in one small square.
type cell struct {
	box raster.Box
	// net is the signed change in each colour channel, gross the total change in all three.
	net   [3]int
	gross int
	// print adds up each pixel's colours, weighted by a power for its column and one for its row.
	print  uint64
	pixels int
	// real is set by a pixel that is no moved edge, marked by one that is not slight, strong by one past the threshold.
	real, marked, strong bool
}

type grid struct {
	frame             raster.Size
	cellBits, columns int
	// cells has nil where nothing changed.
	cells []*cell
	// columnSums[x] adds up the weights of the columns before x.
	columnSums []uint64
	y          int
	rowWeight  uint64
}

func newGrid(frame raster.Size) grid {
	g := grid{frame: frame, cellBits: minCellBits, columnSums: make([]uint64, frame.Width+1)}
	for (frame.Width>>g.cellBits+1)*(frame.Height>>g.cellBits+1) > maxCells {
		g.cellBits++
	}
	g.columns = frame.Width>>g.cellBits + 1
	g.cells = make([]*cell, g.columns*(frame.Height>>g.cellBits+1))
	for x, weight := 0, uint64(1); x < frame.Width; x, weight = x+1, weight*columnBase {
		g.columnSums[x+1] = g.columnSums[x] + weight
	}
	return g
}

func (g *grid) startRow(y int) { g.y, g.rowWeight = y, power(rowBase, y) }

// add takes as much of the run [x, end) as lies in one cell.
func (g *grid) add(x, end int, colours colourPair) (c *cell, count int) {
	at := g.y>>g.cellBits*g.columns + x>>g.cellBits
	end = min(end, (x>>g.cellBits+1)<<g.cellBits)
	count = end - x
	if c = g.cells[at]; c == nil {
		c = &cell{box: raster.Box{X: x, Y: g.y}}
		g.cells[at] = c
	}
	left := min(c.box.X, x)
	c.box = raster.Box{X: left, Y: c.box.Y, Width: max(c.box.Right(), end) - left, Height: g.y + 1 - c.box.Y}
	r, green, b := colours.rise()
	c.net[0] += r * count
	c.net[1] += green * count
	c.net[2] += b * count
	c.gross += (abs(r) + abs(green) + abs(b)) * count
	c.pixels += count
	c.print += kernel.Mix(0, uint64(colours.from)<<32|uint64(colours.to)) * (g.columnSums[end] - g.columnSums[x]) * g.rowWeight
	return c, count
}

func abs(n int) int { return (n ^ n>>63) - n>>63 }

// placelessPrint is the same wherever the pixels lie: it moves their corner to one far point.
func placelessPrint(c *cell) uint64 {
	const far = 1 << 21
	return kernel.Mix(1, c.print*power(columnBase, far-c.box.X)*power(rowBase, far-c.box.Y))
}

func power(base uint64, exponent int) uint64 {
	result := uint64(1)
	for ; exponent > 0; exponent, base = exponent>>1, base*base {
		if exponent&1 == 1 {
			result *= base
		}
	}
	return result
}
