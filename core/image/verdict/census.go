package verdict

import (
	"stepglass/core/image/raster"
)

const (
	tallyBits, backdropBits = 12, 6
	// After each this many runs, the census takes fewer of the rows. The survey still sees them all.
	runsPerStride = 1 << 17
	// A pixel within a block, or this many rows, of a change of shape is no witness to a recolouring.
	blockBits, reshapedReach = 3, 6
)

// census is a quick count of the changed pixels, by their old and new colour.
type census struct {
	// reshaped counts the pixels at which a clear edge came or went, and reshapedRows the rows that have any.
	reshaped, reshapedRows int
	pairs                  tallies
	// newPairs counts the runs, of all that were seen, whose pair was not in the table.
	seen, newPairs int
	// backdrops are the colours that stayed, beside changed pixels.
	backdrops tallies
}

// tally counts the pixels of one pair of colours: in flat areas, and at edges that kept or lost their shape.
type tally struct {
	colourPair
	flat, intact, reshaped int
	// slopes are the intact pixels that lie between a lighter and a darker one.
	slopes int
}

func (t *tally) pixels() int { return t.flat + t.intact + t.reshaped }

// tallies is a table of fixed size, in which frequent pairs outlast rare ones.
type tallies []tally

func (t tallies) of(colours colourPair) *tally {
	at := colours.slot(len(t))
	first, second := &t[at], &t[at^1]
	switch {
	case first.colourPair == colours:
		return first
	case second.colourPair == colours:
		return second
	case second.pixels() < first.pixels():
		first = second
	}
	*first = tally{colourPair: colours}
	return first
}

func takeCensus(pixels changedPixels) (*census, error) {
	c := &census{pairs: make(tallies, 1<<tallyBits), backdrops: make(tallies, 1<<backdropBits)}
	// For each block of columns, the first row that is clear of changes of shape.
	clearFrom := make([]int, pixels.size().Width>>blockBits+3)
	return c, pixels.eachRow(func(s *raster.Slider, runs []run) int {
		stride, reshaped := 1+c.seen/runsPerStride, 0
		for i := range runs {
			if r := &runs[i]; r.reshaped {
				block, y := r.x>>blockBits, s.Y+reshapedReach*stride
				clearFrom[block], clearFrom[block+1], clearFrom[block+2] = y, y, y
				if r.gap > fadedGap {
					reshaped++
				}
			}
		}
		c.reshaped, c.reshapedRows = c.reshaped+reshaped*stride, c.reshapedRows+min(1, reshaped)*stride
		for i := range runs {
			switch r := &runs[i]; {
			case r.isRounding():
			case r.flat:
				c.pairs.of(r.colourPair).flat += r.length * stride
			case clearFrom[r.x>>blockBits+1] > s.Y:
				c.pairs.of(r.colourPair).reshaped += stride
			default:
				t := c.pairs.of(r.colourPair)
				if t.pixels() == 0 {
					c.newPairs++
				}
				t.intact += stride
				if isSlope(s.A[raster.Reach], r.x) && isSlope(s.B[raster.Reach], r.x) {
					t.slopes += stride
				}
				c.noteBackdrop(s, r.x-1)
			}
		}
		c.seen += len(runs)
		return stride - 1
	})
}

// isPhotographic reports whether colours hardly recur, so that a few pairs with something in common are chance.
func (c *census) isPhotographic() bool { return c.newPairs > max(len(c.pairs), c.seen/2) }

func isSlope(row []uint32, x int) bool {
	if x == 0 || x+1 == len(row) {
		return false
	}
	green := func(x int) int { return int(uint8(row[x] >> 8)) }
	return (green(x)-green(x-1))*(green(x+1)-green(x)) > 0
}

func (c *census) noteBackdrop(s *raster.Slider, x int) {
	if x >= 0 && s.A[raster.Reach][x] == s.B[raster.Reach][x] {
		colour := visible(s.A[raster.Reach][x])
		c.backdrops.of(colourPair{colour, colour}).intact++
	}
}
