package verdict

import (
	"slices"

	"stepglass/core/image/kernel"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
)

const (
	// A channel this close is rounding. Across a flat area only one step is, since a fill has one exact colour.
	roundingGap = 2
	// Runs are measured this far at a time, so that a long run in one image cannot be measured again and again.
	maxRun = 256
	// Where one image has no edge, the other may step this much and still be the same shape, since a pale fringe
	// can round away to nothing. Inside faded text, whose shades fall together, it may step further.
	fringeGap, fadedGap = 8, 24
)

// changedPixels is two aligned images, and the rows in which they may differ.
type changedPixels struct {
	before, after raster.Image
	rows          []bool
}

// run is one changed pixel, or a stretch of them inside an area that is flat in both images.
type run struct {
	x, length int
	colourPair
	gap  int
	flat bool
	// reshaped is set where an edge came or went, which no recolouring does.
	reshaped bool
}

func (r *run) isRounding() bool { return r.gap == 1 || r.gap <= roundingGap && !r.flat }

func (c changedPixels) size() raster.Size {
	a, b := c.before.Size(), c.after.Size()
	return raster.Size{Width: min(a.Width, b.Width), Height: min(a.Height, b.Height)}
}

// eachRow gives visit the runs of a changed row. It returns how many of the next changed rows to pass over.
func (c changedPixels) eachRow(visit func(s *raster.Slider, runs []run) (skip int)) error {
	first, end := slices.Index(c.rows, true), len(c.rows)
	if first < 0 {
		return nil
	}
	for !c.rows[end-1] {
		end--
	}
	s := raster.NewSlider(c.before, c.after, c.size(), first)
	columns := make([]int32, c.size().Width)
	var runs []run
	skip, runsAreOf := 0, -1
	for _, changed := range c.rows[first:end] {
		if err := s.Step(); err != nil {
			return err
		}
		if !changed {
			continue
		}
		if skip > 0 {
			skip--
			continue
		}
		if !s.Repeats || runsAreOf != s.Y-1 || runsAreOf < 0 {
			runs = appendRuns(runs[:0], s, columns)
		}
		skip, runsAreOf = visit(s, runs), s.Y
	}
	return nil
}

func appendRuns(runs []run, s *raster.Slider, columns []int32) []run {
	a, b := s.A[raster.Reach], s.B[raster.Reach]
	differing := kernel.Differing(a, b, 0, columns)
	for i := 0; i < len(differing); {
		x := int(differing[i])
		r := run{x: x, length: 1, colourPair: colourPair{visible(a[x]), visible(b[x])}, flat: isFlat(&s.A, x) && isFlat(&s.B, x)}
		r.gap = kernel.Distance(r.from, r.to)
		if r.flat {
			r.length = flatLength(&s.B, x, flatLength(&s.A, x, maxRun))
		} else if r.gap > roundingGap {
			r.reshaped = r.edgeCameOrWent(a, b, x-1) || r.edgeCameOrWent(a, b, x+1) ||
				r.edgeCameOrWent(s.A[raster.Reach-1], s.B[raster.Reach-1], x) || r.edgeCameOrWent(s.A[raster.Reach+1], s.B[raster.Reach+1], x)
		}
		i += r.length
		if r.gap > 0 {
			runs = append(runs, r)
		}
	}
	return runs
}

// edgeCameOrWent reports whether the neighbour at x has this pixel's colour in only one of the images.
func (r *run) edgeCameOrWent(a, b []uint32, x int) bool {
	if uint(x) >= uint(len(a)) {
		return false
	}
	was, now := visible(a[x]), visible(b[x])
	switch {
	case (was == r.from) == (now == r.to):
		return false
	case was == now:
		return r.gap > fringeGap
	}
	return max(kernel.Distance(was, r.from), kernel.Distance(now, r.to)) > fadedGap
}

// visible keeps a pixel's alpha but drops the colour that the alpha hides.
func visible(pixel uint32) uint32 {
	if pixel >= kernel.Opaque {
		return pixel
	}
	return pixeldiff.OnWhite(pixel)&^kernel.Opaque | pixel&kernel.Opaque
}

func isFlat(w *raster.Window, x int) bool {
	above, row, below := w[raster.Reach-1], w[raster.Reach], w[raster.Reach+1]
	return x > 0 && x+1 < len(row) && above != nil && below != nil &&
		(row[x]^row[x-1])|(row[x]^row[x+1])|(row[x]^above[x])|(row[x]^below[x]) == 0
}

func flatLength(w *raster.Window, x, limit int) int {
	row := w[raster.Reach]
	for _, other := range [...][]uint32{row[x+1:], w[raster.Reach-1][x:], w[raster.Reach+1][x:]} {
		limit = kernel.CommonPrefix(raster.Bytes(row[x:min(len(row), x+limit)]), raster.Bytes(other)) / 4
	}
	return limit
}

func abs(n int) int { return (n ^ n>>63) - n>>63 }
