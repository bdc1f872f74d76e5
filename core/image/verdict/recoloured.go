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
}

// recolouredSum is a cell's pixels that the palette explains.
type recolouredSum struct {
	// solid is what some pixel nearly is, and blendOf what all of the other pixels can be a blend of.
	solid, blendOf recolourings
	pixels         int32
	strongest      colourPair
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

// doubtfulRecolourings are those that mostly lie among unexplained pixels. They are shades of something that changed its shape.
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
		if margin[i] <= 0 {
			doubtful |= 1 << i
		}
	}
	return doubtful
}

// recolourings gives the one that covers most first.
func (s *survey) recolourings() []recoloured {
	s.attributeBlends()
	var all []recoloured
	add := func(colours colourPair, box raster.Box, cells []*cell[recolouredSum]) {
		at := slices.IndexFunc(all, func(r recoloured) bool { return r.colourPair == colours })
		if at < 0 {
			at, all = len(all), append(all, recoloured{colourPair: colours})
		}
		all[at].regions = append(all[at].regions, region{box: box, focus: box})
		for _, c := range cells {
			all[at].pixels += int(c.sum.pixels)
		}
	}
	for i, entry := range s.palette.entries {
		s.recoloured.eachCluster(func(sum *recolouredSum) bool { return (sum.solid|sum.blendOf)&(1<<i) != 0 },
			func(box raster.Box, cells []*cell[recolouredSum]) { add(entry, box, cells) })
	}
	// What only looks like a blend, with nothing near to be a blend of, is a recolouring of its own, or no recolouring.
	s.recoloured.eachCluster(func(sum *recolouredSum) bool { return sum.solid|sum.blendOf == 0 },
		func(box raster.Box, cells []*cell[recolouredSum]) {
			var strongest colourPair
			pixels, amongUnexplained := 0, false
			for _, c := range cells {
				if pixels += int(c.sum.pixels); c.sum.strongest.strength() > strongest.strength() {
					strongest = c.sum.strongest
				}
				s.unexplained.eachNear(s.unexplained.index(c.box.X, c.box.Y), func(int) { amongUnexplained = true })
			}
			if pixels >= minRecolouredPixels && !amongUnexplained {
				add(strongest, box, cells)
				return
			}
			for _, c := range cells {
				s.giveUp(c)
			}
		})
	for _, r := range all {
		sortLargestFirst(r.regions)
	}
	slices.SortStableFunc(all, func(a, b recoloured) int { return b.pixels - a.pixels })
	return all
}

// giveUp counts a cell's pixels as unexplained, each as if it were the strongest. It is too late to see their neighbours.
func (s *survey) giveUp(c *cell[recolouredSum]) {
	at, colours := s.unexplained.index(c.box.X, c.box.Y), c.sum.strongest
	if s.unexplained.cells[at] == nil {
		s.unexplained.cells[at] = &cell[unexplainedSum]{}
	}
	u := s.unexplained.cells[at]
	s.weights.startRow(c.box.Y)
	u.box, u.sum.hash = u.box.Union(c.box), u.sum.hash+colours.hash()*s.weights.of(c.box.X, c.box.Right())
	u.sum.addPixels(colours, int(c.sum.pixels))
	if kernel.Distance(colours.from, colours.to) > fadedGap {
		u.sum.real, u.sum.marked = true, true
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
