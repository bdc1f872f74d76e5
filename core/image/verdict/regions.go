package verdict

import (
	"cmp"
	"slices"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

const (
	// A moved edge gives one side what it takes from the other. Bolder type or a lost border does not.
	// The balance is rough, since browsers work out coverage in quarters of a pixel.
	maxImbalancePercent = 35
	// A few pixels that changed slightly need no balance: a corner's anti-aliasing has none.
	speckPixels = 16
	// The corner of a pale border may change by a larger part of its contrast, in one CSS pixel and one direction.
	cornerPixels, cornerGap, cornerDivisor = 4, 32, 3
	// Within a box this small, one glyph for a similar one, such as 5 for S, looks just like moved edges.
	// Larger glyphs differ by whole pixels somewhere.
	glyphWidth, glyphHeight = 10, 14
	lineOfTextPixels        = 1000
)

type region struct {
	// focus spans the part that is surely no noise.
	box, focus raster.Box
	// identity is equal for the same change in another place.
	identity uint64
	// counted is set if a pixel is past the threshold.
	counted bool
	// isBand is set where the region is one of the bands, and so no part of its own.
	isBand bool
	// speck is noise so small that it is not mentioned beside anything else:
	// Chromium draws a rounded corner a little differently where it crosses a tile.
	speck bool
}

func sortLargestFirst(regions []region) {
	slices.SortStableFunc(regions, func(a, b region) int { return b.box.Width*b.box.Height - a.box.Width*a.box.Height })
}

func boxesOf(regions []region) (boxes []raster.Box) {
	for _, r := range regions[:min(len(regions), MaxRegions)] {
		boxes = append(boxes, r.box)
	}
	return boxes
}

// unexplainedSum is a cell's changed pixels that are no recolouring.
type unexplainedSum struct {
	// net is the signed change in each colour channel, gross the total change in all three.
	net                [3]int
	gross              int
	pixels, cornerLike int
	// hash adds up each pixel's colours, weighted by its place.
	hash uint64
	// isReal is set by a pixel that fits no sub-pixel move, marked by one that is not slight, counted by one past the threshold.
	isReal, marked, counted bool
}

func (s *survey) addUnexplained(r *run, slider *raster.Slider) {
	hash := r.hash()
	for x, end := r.x, r.x+r.length; x < end; {
		sum, count := s.unexplained.add(x, end, slider.Y)
		sum.addPixels(r.colourPair, count)
		sum.hash += hash * s.weights.of(x, x+count)
		if r.flat {
			sum.isReal, sum.marked = true, true
		} else if !sum.isReal || !sum.marked || sum.pixels <= cornerPixels {
			fits, contrast := fitsSubpixelMove(&slider.A, &slider.B, x, r.gap)
			sum.isReal, sum.marked = sum.isReal || !fits, sum.marked || !isWithin(r.gap, slightDivisor, contrast)
			if r.gap <= cornerGap && isWithin(r.gap, cornerDivisor, contrast) {
				sum.cornerLike++
			}
		}
		sum.counted = sum.counted || s.exceedsThreshold(r.colourPair)
		x += count
	}
}

func (s *survey) exceedsThreshold(colours colourPair) bool {
	return s.threshold.Exceeded(colours.from|kernel.Opaque, colours.to|kernel.Opaque)
}

func (u *unexplainedSum) addPixels(colours colourPair, count int) {
	red, green, blue := colours.rise(0), colours.rise(8), colours.rise(16)
	u.net[0] += red * count
	u.net[1] += green * count
	u.net[2] += blue * count
	u.gross += (abs(red) + abs(green) + abs(blue)) * count
	u.pixels += count
}

func (u *unexplainedSum) add(other *unexplainedSum) {
	for i, net := range other.net {
		u.net[i] += net
	}
	u.gross += other.gross
	u.pixels += other.pixels
	u.cornerLike += other.cornerLike
	u.hash += other.hash
	u.isReal, u.marked, u.counted = u.isReal || other.isReal, u.marked || other.marked, u.counted || other.counted
}

func (s *survey) regions() (changed, noise []region) {
	var glyphSized []region
	movedPixels := 0
	s.unexplained.eachCluster(func(*unexplainedSum) bool { return true }, func(box raster.Box, cells []*cell[unexplainedSum]) {
		found, total := newRegion(box, cells)
		switch {
		case found.speck:
			noise = append(noise, found)
		case total.isReal || !total.keepsItsInk():
			changed = append(changed, found)
		case total.marked && box.Width <= glyphWidth && box.Height <= glyphHeight:
			glyphSized = append(glyphSized, found)
		default:
			noise, movedPixels = append(noise, found), movedPixels+total.pixels
		}
	})
	// Where whole lines have moved by part of a pixel, their bullets have too.
	if movedPixels >= lineOfTextPixels && len(changed) == 0 {
		noise = append(noise, glyphSized...)
	} else {
		changed = append(changed, glyphSized...)
	}
	sortLargestFirst(changed)
	sortLargestFirst(noise)
	return changed, noise
}

func newRegion(box raster.Box, cells []*cell[unexplainedSum]) (region, unexplainedSum) {
	var total unexplainedSum
	var realPart, countedPart raster.Box
	for _, c := range cells {
		total.add(&c.sum)
		if c.sum.isReal {
			realPart = realPart.Union(c.box)
		}
		if c.sum.isReal && c.sum.counted {
			countedPart = countedPart.Union(c.box)
		}
	}
	return region{
		box: box, focus: cmp.Or(countedPart, realPart, box).Grow(regionGap).Intersect(box), identity: placeless(total.hash, box),
		counted: total.counted, speck: total.isSpeck(),
	}, total
}

func (u *unexplainedSum) isSpeck() bool {
	isCorner := u.pixels <= cornerPixels && u.cornerLike == u.pixels && u.imbalance() == u.gross
	return isCorner || u.pixels <= speckPixels && !u.marked
}

func (u *unexplainedSum) imbalance() int { return abs(u.net[0]) + abs(u.net[1]) + abs(u.net[2]) }

func (u *unexplainedSum) keepsItsInk() bool { return 100*u.imbalance() < maxImbalancePercent*u.gross }
