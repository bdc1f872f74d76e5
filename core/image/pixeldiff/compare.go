package pixeldiff

import (
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// Compare counts what Playwright's comparator counts.
func Compare(expected, actual raster.Image, threshold Threshold) (Marks, error) {
	if err := raster.CheckCover(expected, actual); err != nil {
		return Marks{}, err
	}
	c := newComparer(expected, actual, threshold, 0)
	marks := Marks{Width: c.cover.Width, Height: c.cover.Height, Equal: expected.Size() == actual.Size()}
	var found rowMarks
	for y := range marks.Height {
		if err := c.Step(); err != nil {
			return Marks{}, err
		}
		if !c.Repeats {
			a, b := c.A[raster.Reach], c.B[raster.Reach]
			marks.Equal = marks.Equal && (raster.Same(a, b) || kernel.Equal(raster.Bytes(a), raster.Bytes(b)))
			found = rowMarks{}
			if !marks.Equal {
				found = c.markRow(nil)
			}
		}
		marks.add(found, y)
	}
	return marks, nil
}

type comparer struct {
	*raster.Slider
	cover          raster.Size
	threshold      Threshold
	columns        []int32
	solidA, solidB solidity
}

func newComparer(expected, actual raster.Image, threshold Threshold, from int) *comparer {
	cover := expected.Size().Cover(actual.Size())
	return &comparer{Slider: raster.NewSlider(expected, actual, cover, from), cover: cover, threshold: threshold, columns: make([]int32, cover.Width)}
}

// markRow counts the middle row's marks, and paints them on out unless that is nil.
func (c *comparer) markRow(out []uint32) (found rowMarks) {
	a, b := c.A[raster.Reach], c.B[raster.Reach]
	if raster.Same(a, b) {
		return found
	}
	var lastP, lastQ uint32
	exceeded := false
	for _, column := range kernel.Differing(a, b, c.threshold.safeGap, c.columns) {
		x := int(column)
		if p, q := a[x], b[x]; p != lastP || q != lastQ {
			lastP, lastQ, exceeded = p, q, c.threshold.surelyExceeded(p, q) || c.threshold.Exceeded(p, q)
		}
		if !exceeded {
			continue
		}
		if found.right == 0 {
			found.left = x
			c.solidA.moveTo(&c.A, c.Y)
			c.solidB.moveTo(&c.B, c.Y)
		}
		found.right = x + 1
		mark := kernel.Red
		if c.solidA.counts[1][x] <= maxEqualOnSlope && c.onSlope(&c.A, x) || c.solidB.counts[1][x] <= maxEqualOnSlope && c.onSlope(&c.B, x) {
			mark = kernel.Yellow
			found.yellow++
		} else {
			found.red++
		}
		if out != nil {
			out[x] = mark
		}
	}
	return found
}
