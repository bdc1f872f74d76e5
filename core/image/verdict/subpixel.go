package verdict

import (
	"stepglass/core/image/raster"
)

// An edge that moved by part of a pixel gives each pixel a value between its old one and a neighbour's.
// Thin strokes break that rule by aliasing, so it is applied to lightly blurred images.
// The shares are set so that the smallest real changes at 10 px, such as "." to ",", do not fit.
const (
	// How far towards a neighbour's value a pixel may go. A whole pixel's move must not fit.
	maxReachPercent = 60
	// On top of that, a pixel may change by this part of the contrast around it, and by rounding.
	leewayDivisor = 16
	// The blur's weights add up to this.
	blurWeight = 16
	// A slight change is at most this large, and at most this part of an edge beside it.
	slightGap, slightDivisor = 64, 4
)

// neighbourhood is the 5×5 pixels around one, with 16 bits to a channel.
type neighbourhood struct {
	// sharp spans all of the pixels, soft the middle 3×3 once blurred.
	sharp, soft   bounds
	blurredCentre uint64
}

// fitsSubpixelMove reports whether the change at x can, in every channel, be an edge that moved,
// and gives the contrast that both images have around it, if the change can be slight.
func fitsSubpixelMove(a, b *raster.Window, x, gap int) (fits bool, sharedContrast int) {
	var before, after neighbourhood
	before.read(a, x)
	after.read(b, x)
	fits = true
	for shift := 0; shift < 64 && (fits || gap <= slightGap); shift += 16 {
		was, now := before.channel(shift), after.channel(shift)
		sharedContrast = max(sharedContrast, min(was.sharp.size(), now.sharp.size()))
		fits = fits && abs(now.centre-was.centre) <= mostThatAMoveChanges(was, now)
	}
	return fits, sharedContrast
}

// isWithin reports whether a change is at most that part of the contrast beside it.
func isWithin(gap, divisor, contrast int) bool {
	return gap <= slightGap && divisor*(gap-roundingGap) <= contrast
}

// surroundings is one channel of a neighbourhood.
type surroundings struct {
	sharp, soft span
	centre      int
}

func (n *neighbourhood) channel(shift int) surroundings {
	return surroundings{n.sharp.of(shift), n.soft.of(shift), channel(n.blurredCentre, shift)}
}

func mostThatAMoveChanges(was, now surroundings) int {
	// Each image offers the way from its centre to the neighbour that the other's centre lies towards.
	bothWays := was.soft.high - was.centre + now.centre - now.soft.low
	if now.centre < was.centre {
		bothWays = was.centre - was.soft.low + now.soft.high - now.centre
	}
	contrast := blurWeight * max(1, max(was.sharp.high, now.sharp.high)-min(was.sharp.low, now.sharp.low))
	// Blur flattens a thin stroke, and a different glyph would fit in a thick edge's reach.
	reachPercent := min(maxReachPercent, 100*min(was.soft.size(), now.soft.size())/contrast)
	const rounding = 3 * blurWeight / 2
	return bothWays*reachPercent/200 + contrast/leewayDivisor + rounding
}

func (n *neighbourhood) read(w *raster.Window, x int) {
	var across [len(w)][3]uint64
	sharp, soft := bounds{low: ^signs}, bounds{low: ^signs}
	for y := range w {
		near := y
		for w[near] == nil {
			near += max(-1, min(1, raster.Reach-near))
		}
		row := w[near]
		last := len(row) - 1
		p, q, r := widen(visible(row[max(x-2, 0)])), widen(visible(row[max(x-1, 0)])), widen(visible(row[x]))
		s, t := widen(visible(row[min(x+1, last)])), widen(visible(row[min(x+2, last)]))
		sharp = sharp.with(p).with(q).with(r).with(s).with(t)
		across[y][0], across[y][1], across[y][2] = p+2*q+r, q+2*r+s, r+2*s+t
	}
	for y := range 3 {
		above, row, below := &across[y], &across[y+1], &across[y+2]
		soft = soft.with(above[0] + 2*row[0] + below[0]).with(above[1] + 2*row[1] + below[1]).with(above[2] + 2*row[2] + below[2])
	}
	n.sharp, n.soft, n.blurredCentre = sharp, soft, across[1][1]+2*across[2][1]+across[3][1]
}

func widen(pixel uint32) uint64 {
	wide := uint64(pixel)
	return (wide | wide<<24) & 0x00ff00ff00ff00ff
}

func channel(wide uint64, shift int) int { return int(uint16(wide >> (shift & 63))) }

type span struct{ low, high int }

func (s span) size() int { return s.high - s.low }

// bounds holds the least and the greatest value of all four channels, which it compares at once.
type bounds struct{ low, high uint64 }

// signs has each channel's top bit, which no value reaches.
const signs uint64 = 0x8000800080008000

func (b bounds) with(wide uint64) bounds {
	return bounds{b.low - excess(b.low, wide), b.high + excess(wide, b.high)}
}

// excess is a - b in each channel, or 0 where that would be negative.
func excess(a, b uint64) uint64 {
	a = (a | signs) - b
	b = a & signs
	return a & (b - b>>15)
}

func (b bounds) of(shift int) span { return span{channel(b.low, shift), channel(b.high, shift)} }
