package pixeldiff

import (
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// The detector is Vyšniauskas's, from "Anti-aliased pixel and intensity slope detector" (2009): a pixel is
// anti-aliasing if it lies on a slope whose darkest or brightest end is a solid area in both images.

// A pixel with more equal neighbours than this is solid. The image's edge counts as one.
const maxEqualOnSlope = 2

// neighbours are in Playwright's order, which settles ties for darkest and brightest.
var neighbours = [8]struct{ dx, dy int }{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}

// solidity has the counts of equal neighbours for a window's middle three rows.
type solidity struct {
	counts [3][]uint32
	// middle is the row that they were last counted around.
	middle int
}

// moveTo counts only the rows that are new since the last call.
func (s *solidity) moveTo(window *raster.Window, y int) {
	fresh := min(len(s.counts), y-s.middle)
	if s.middle = y; s.counts[0] == nil {
		fresh = len(s.counts)
		for i := range s.counts {
			s.counts[i] = make([]uint32, len(window[raster.Reach]))
		}
	}
	for i := len(s.counts) - fresh; i < len(s.counts); i++ {
		s.counts = [3][]uint32{s.counts[1], s.counts[2], s.counts[0]}
		if at := raster.Reach - 1 + i; window[at] != nil {
			kernel.EqualNeighbours(window[at-1], window[at], window[at+1], s.counts[2])
		}
	}
}

// onSlope reports whether a pixel that is not solid lies on a slope with an end that is solid in both images.
func (c *comparer) onSlope(image *raster.Window, x int) bool {
	var ends slopeEnds
	above, row, below := image[raster.Reach-1], image[raster.Reach], image[raster.Reach+1]
	opaqueInside := false
	if x > 0 && x+1 < len(row) && x+1 < len(above) && x+1 < len(below) {
		a, r, b := (*three)(above[x-1:x+2]), (*three)(row[x-1:x+2]), (*three)(below[x-1:x+2])
		if opaqueInside = a[0]&a[1]&a[2]&r[0]&r[1]&r[2]&b[0]&b[1]&b[2] >= kernel.Opaque; opaqueInside {
			ends = opaqueSlope(a, r, b)
		}
	}
	if !opaqueInside {
		ends = slope(image, x)
	}
	return ends.found && max(c.leastEqual(x, ends.brightest), c.leastEqual(x, ends.darkest)) > maxEqualOnSlope
}

// leastEqual is the lower of the two images' counts for one of a pixel's neighbours.
func (c *comparer) leastEqual(x, neighbour int) uint32 {
	step := &neighbours[neighbour&7]
	return min(c.solidA.counts[1+step.dy][x+step.dx], c.solidB.counts[1+step.dy][x+step.dx])
}

// three is a pixel between its left and right neighbours.
type three [3]uint32

// slopeEnds number two of a pixel's neighbours.
type slopeEnds struct {
	darkest, brightest int
	found              bool
}

// opaqueSlope is slope, in whole numbers and without a branch, for nine opaque pixels of which few are equal.
func opaqueSlope(above, row, below *three) slopeEnds {
	// Each level has its neighbour's number in its low bits, so that the first of several equal ones is the least.
	l0, l1, l2, l3 := exactBrightness(above[0])<<3, exactBrightness(row[0])<<3|1, exactBrightness(below[0])<<3|2, exactBrightness(above[1])<<3|3
	least, most := min(l0, l1, l2, l3), max(l0^7, l1^7, l2^7, l3^7)
	l4, l5, l6, l7 := exactBrightness(below[1])<<3|4, exactBrightness(above[2])<<3|5, exactBrightness(row[2])<<3|6, exactBrightness(below[2])<<3|7
	least, most = min(least, l4, l5, l6, l7), max(most, l4^7, l5^7, l6^7, l7^7)
	own := exactBrightness(row[1])
	return slopeEnds{least & 7, ^most & 7, (least>>3-own)&(own-most>>3) < 0}
}

func slope(image *raster.Window, x int) slopeEnds {
	own := brightness(onWhite(image[raster.Reach][x]))
	var lowest, highest float64
	var darkest, brightest, equal, onEdge int
	for i, step := range &neighbours {
		row := image[raster.Reach+step.dy]
		if uint(x+step.dx) >= uint(len(row)) {
			onEdge = 1
			continue
		}
		rise := own - brightness(onWhite(row[x+step.dx]))
		switch {
		case rise == 0:
			equal++
		case rise < lowest:
			lowest, brightest = rise, i
		case rise > highest:
			highest, darkest = rise, i
		}
	}
	return slopeEnds{darkest, brightest, equal+onEdge <= maxEqualOnSlope && lowest != 0 && highest != 0}
}
