package verdict

import (
	"cmp"
	"slices"

	"stepglass/core/image/kernel"
)

const (
	// maxRecolourings is the size of a [recolourings] set. Any more are left as regions.
	maxRecolourings = 16
	maxBackdrops    = 6
	maxCandidates   = 48
	// A recolouring needs this many pixels in one place, with its blends. Fewer could be a speck of noise.
	minRecolouredPixels = speckPixels + 1
	// A flat area shows a recolouring through a stripe or a shadow if that much of it is left. A paler one is another edit.
	minFlatCoverage = 0.75
	// A pixel with this share of a recolouring's change shows that it took place there.
	solidPercent = 70
	// A fill that covers this part of the image was recoloured, however much else changed on it.
	dominantDivisor = 5
	memoBits        = 12
	// In a photograph each pixel is a new pair. After this many that nothing explains, only the quick test is made.
	maxFailures = 1 << 14
)

// recolourings is a set of a palette's entries, a bit for each.
type recolourings uint16

// palette has the colours that became other colours.
type palette struct {
	entries, backdrops []colourPair
	// hasFill is set if an entry covers a flat area.
	hasFill  bool
	memo     []attribution
	failures int
}

// attribution says which recolourings a pair of colours can be a blend of, and the one, if any, that it nearly is.
type attribution struct {
	colourPair
	flat           bool
	blendOf, solid recolourings
}

// choosePalette takes fills first and then the strongest pairs, since a weaker pair is mostly a blend of those.
func choosePalette(c *census, imagePixels int) *palette {
	p := &palette{}
	backdrops := slices.DeleteFunc(slices.Clone(c.backdrops), func(t tally) bool { return t.intact == 0 })
	slices.SortFunc(backdrops, func(a, b tally) int { return cmp.Or(b.intact-a.intact, cmp.Compare(a.from, b.from)) })
	for _, t := range backdrops[:min(len(backdrops), maxBackdrops)] {
		p.backdrops = append(p.backdrops, t.colourPair)
	}
	var candidates []tally
	for _, t := range c.pairs {
		if t.intact > t.reshaped && (t.flat > 0 || !c.isPhotographic()) || t.flat > imagePixels/dominantDivisor {
			candidates = append(candidates, t)
		}
	}
	slices.SortFunc(candidates, func(a, b tally) int {
		return cmp.Or(min(1, b.flat)-min(1, a.flat), b.strength()-a.strength(), b.pixels()-a.pixels(), cmp.Compare(a.hash(), b.hash()))
	})
	for tried := 0; tried < maxCandidates && len(p.entries) < maxRecolourings; tried++ {
		next := p.nextCandidate(candidates)
		if next < 0 {
			break
		}
		p.entries, p.hasFill = append(p.entries, candidates[next].colourPair), p.hasFill || candidates[next].flat > 0
		var left []tally
		pixels := 0
		for _, t := range candidates {
			if p.explains(len(p.entries)-1, t.colourPair, t.flat > 0) {
				pixels += t.flat + t.intact
			} else {
				left = append(left, t)
			}
		}
		if pixels < minRecolouredPixels {
			p.entries, left = p.entries[:len(p.entries)-1], slices.Delete(candidates, next, next+1)
		}
		candidates = left
	}
	return p
}

// nextCandidate takes them in order, and gives -1 if none will do.
func (p *palette) nextCandidate(candidates []tally) int {
	// A shade that is only ever on the way to a darker one is no colour of the page's. Bolder type changes those.
	isColour := func(t tally) bool { return t.flat > 0 || t.slopes < t.intact }
	next := slices.IndexFunc(candidates, isColour)
	if next < 0 || candidates[next].flat > 0 || len(p.backdrops) == 0 {
		return next
	}
	// In text, a shade just short of the colour can change a little more than it does. The colour is further from the page's.
	strongest, page := candidates[next], p.backdrops[0].from
	ink := func(t tally) int { return colourPair{page, t.from}.strength() + colourPair{page, t.to}.strength() }
	for i, t := range candidates {
		if isColour(t) && ink(t) > ink(candidates[next]) && t.strength()*20 >= strongest.strength()*19 &&
			kernel.Distance(t.from, strongest.from) <= fadedGap && kernel.Distance(t.to, strongest.to) <= fadedGap {
			next = i
		}
	}
	return next
}

func (p *palette) explains(entry int, pixel colourPair, flat bool) bool {
	recolouring := p.entries[entry]
	if flat {
		return pixel.isBlendOverAny(recolouring, minFlatCoverage)
	}
	if pixel.isBlendOverAny(recolouring, 0) {
		return true
	}
	if p.failures > maxFailures {
		return false
	}
	over := func(backdrop colourPair) bool { return pixel.isBlendOver(recolouring, backdrop) }
	return slices.ContainsFunc(p.backdrops, over) || slices.ContainsFunc(p.entries, over)
}

func (p *palette) attribute(r *run) attribution {
	if p.memo == nil {
		p.memo = make([]attribution, 1<<memoBits)
	}
	known := &p.memo[r.slot(len(p.memo))]
	if known.colourPair == r.colourPair && known.flat == r.flat {
		return *known
	}
	a, nearest := attribution{colourPair: r.colourPair, flat: r.flat}, 0
	for i, entry := range p.entries {
		if !p.explains(i, r.colourPair, r.flat) {
			continue
		}
		a.blendOf |= 1 << i
		shortfall := r.shortfall(entry)
		distance := shortfall + kernel.Distance(r.from, entry.from)
		if (r.flat || 100*shortfall <= (100-solidPercent)*entry.strength()) && (a.solid == 0 || distance < nearest) {
			a.solid, nearest = 1<<i, distance
		}
	}
	if a.blendOf == 0 {
		p.failures++
	}
	if p.failures <= maxFailures || r.flat {
		*known = a
	}
	return a
}

// mayBeMovedLines reports whether the entries could be the rows of a border that moved by part of a pixel.
func (p *palette) mayBeMovedLines() bool {
	return !p.hasFill && len(p.entries) > 0 &&
		!slices.ContainsFunc(p.entries, func(entry colourPair) bool { return kernel.Distance(entry.from, entry.to) > slightGap })
}

func (p *palette) without(unwanted recolourings) *palette {
	kept := &palette{backdrops: p.backdrops}
	for i, entry := range p.entries {
		if unwanted&(1<<i) == 0 {
			kept.entries = append(kept.entries, entry)
		}
	}
	return kept
}
