package verdict

import (
	"math/bits"
	"slices"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// recoloured is where one colour became another.
type recoloured struct {
	colourPair
	regions []region
	pixels  int
	// counted is set if the colours are further apart than the threshold.
	counted bool
}

// recolouredSum is a cell's pixels that the palette explains.
type recolouredSum struct {
	// solid is what some pixel nearly is, and blendOf what all of the other pixels can be a blend of.
	solid, blendOf recolourings
	pixels         int32
	strongest      colourPair
}

func (r *recolouredSum) has(entry int) bool { return (r.solid|r.blendOf)&(1<<entry) != 0 }

func countPixels(cells []*cell[recolouredSum]) (pixels int) {
	for _, c := range cells {
		pixels += int(c.sum.pixels)
	}
	return pixels
}

func (s *survey) addRecoloured(r *run, y int) (explained bool) {
	// Only a pale stripe may gain or lose its outline, as it takes the colour of the page around it.
	if r.reshaped && (r.gap > fadedGap || !slices.Contains(s.palette.entries, r.colourPair)) {
		return false
	}
	a := s.palette.attribute(r)
	if a.blendOf == 0 {
		return false
	}
	if a.solid != 0 {
		s.solidPixels[bits.TrailingZeros16(uint16(a.solid))] += r.length
	}
	for x, end := r.x, r.x+r.length; x < end; {
		sum, count := s.recoloured.add(x, end, y)
		x, sum.pixels, sum.solid = x+count, sum.pixels+int32(count), sum.solid|a.solid
		if a.solid != 0 {
			continue
		}
		if sum.blendOf == 0 {
			sum.blendOf = a.blendOf
		} else if common := sum.blendOf & a.blendOf; common != 0 {
			sum.blendOf = common
		}
		if r.strength() > sum.strongest.strength() {
			sum.strongest = r.colourPair
		}
	}
	return true
}

// doubtfulRecolourings are only specks, or mostly lie among unexplained pixels, as shades of something that changed its shape.
func (s *survey) doubtfulRecolourings() (doubtful recolourings) {
	var margin [maxRecolourings]int
	for at, c := range s.recoloured.cells {
		if c == nil {
			continue
		}
		vote := 1
		if s.unexplained.cells[at] != nil {
			vote = -2
		}
		for set := c.sum.solid; set != 0; set &= set - 1 {
			margin[bits.TrailingZeros16(uint16(set))] += vote
		}
	}
	for i := range s.palette.entries {
		most := 0
		s.recoloured.eachCluster(func(sum *recolouredSum) bool { return sum.has(i) },
			func(_ raster.Box, cells []*cell[recolouredSum]) { most = max(most, countPixels(cells)) })
		if margin[i] <= 0 || most < minRecolouredPixels {
			doubtful |= 1 << i
		}
	}
	return doubtful
}

// recolourings gives the one that covers most first.
func (s *survey) recolourings() []recoloured {
	s.attributeBlends()
	var all []recoloured
	add := func(colours colourPair, box raster.Box, pixels int) {
		at := slices.IndexFunc(all, func(r recoloured) bool { return r.colourPair == colours })
		if at < 0 {
			at, all = len(all), append(all, recoloured{colourPair: colours, pixels: pixels, counted: s.exceedsThreshold(colours)})
		}
		all[at].regions = append(all[at].regions, region{box: box, focus: box})
	}
	for i, entry := range s.palette.entries {
		s.recoloured.eachCluster(func(sum *recolouredSum) bool { return sum.has(i) },
			func(box raster.Box, _ []*cell[recolouredSum]) { add(entry, box, s.solidPixels[i]) })
	}
	s.recoloured.eachCluster(func(sum *recolouredSum) bool { return sum.solid|sum.blendOf == 0 },
		func(box raster.Box, cells []*cell[recolouredSum]) {
			if colours, standsAlone := s.judgeLoneBlends(cells); standsAlone {
				add(colours, box, countPixels(cells))
			} else {
				s.giveUp(cells)
			}
		})
	for _, r := range all {
		sortLargestFirst(r.regions)
	}
	slices.SortStableFunc(all, func(a, b recoloured) int { return b.pixels - a.pixels })
	return all
}

// judgeLoneBlends looks at what only seemed a blend, with nothing near to be a blend of.
// It is a recolouring of its own, unless it is a speck or the fringe of something unexplained.
func (s *survey) judgeLoneBlends(cells []*cell[recolouredSum]) (strongest colourPair, standsAlone bool) {
	amongUnexplained := 0
	for _, c := range cells {
		if c.sum.strongest.strength() > strongest.strength() {
			strongest = c.sum.strongest
		}
		near := 0
		s.unexplained.eachNear(s.unexplained.index(c.box.X, c.box.Y), func(int) { near = 1 })
		amongUnexplained += near
	}
	return strongest, countPixels(cells) >= minRecolouredPixels && 2*amongUnexplained < len(cells)
}

// giveUp counts the cells' pixels as unexplained, each as if it were its cell's strongest. It is too late to see their neighbours.
func (s *survey) giveUp(cells []*cell[recolouredSum]) {
	for _, c := range cells {
		at, colours := s.unexplained.index(c.box.X, c.box.Y), c.sum.strongest
		if s.unexplained.cells[at] == nil {
			s.unexplained.cells[at] = &cell[unexplainedSum]{}
		}
		u := s.unexplained.cells[at]
		s.weights.startRow(c.box.Y)
		u.box, u.sum.hash = u.box.Union(c.box), u.sum.hash+colours.hash()*s.weights.of(c.box.X, c.box.Right())
		u.sum.addPixels(colours, int(c.sum.pixels))
		if kernel.Distance(colours.from, colours.to) > fadedGap {
			u.sum.isReal, u.sum.marked = true, true
		}
	}
}

// attributeBlends leaves each cell's blends with one recolouring that is solid close by, or with none.
func (s *survey) attributeBlends() {
	for at, c := range s.recoloured.cells {
		if c == nil || c.sum.blendOf == 0 {
			continue
		}
		near := c.sum.solid
		if near&c.sum.blendOf == 0 {
			s.recoloured.eachNear(at, func(other int) { near |= s.recoloured.cells[other].sum.solid })
		}
		near &= c.sum.blendOf
		c.sum.blendOf = near & -near
	}
}
