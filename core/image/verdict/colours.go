package verdict

import (
	"fmt"

	"stepglass/core/image/kernel"
)

const (
	// Browsers thicken text by its brightness, so a pixel is covered up to this much more in one colour than in another.
	coverageLeeway = 0.16
	// The strongest pixel of thin text may fall a little short of its colour.
	maxCoverage = 1.05
)

// colourPair is a pixel's colour in the expected and in the actual image.
type colourPair struct{ from, to uint32 }

func (p colourPair) String() string { return hex(p.from) + " → " + hex(p.to) }

func hex(pixel uint32) string {
	if pixel < 1<<24 {
		return "transparent"
	}
	return fmt.Sprintf("#%02x%02x%02x", uint8(pixel), uint8(pixel>>8), uint8(pixel>>16))
}

func (p colourPair) hash() uint64 { return kernel.Mix(0, uint64(p.from)<<32|uint64(p.to)) }

// slot is the pair's place in a table whose size is a power of two, up to 65,536.
func (p colourPair) slot(size int) int {
	return int((uint64(p.from)<<32|uint64(p.to))*0x9e3779b97f4a7c15>>48) & (size - 1)
}

// channel gives the old and the new value of red, green, blue or alpha, by its shift.
func (p colourPair) channel(shift int) (from, to int) {
	return int(uint8(p.from >> (shift & 31))), int(uint8(p.to >> (shift & 31)))
}

func (p colourPair) rise(shift int) int {
	from, to := p.channel(shift)
	return to - from
}

// strength is the change in all channels together.
func (p colourPair) strength() int {
	return abs(p.rise(0)) + abs(p.rise(8)) + abs(p.rise(16)) + abs(p.rise(24))
}

// shortfall is how far the change is from that of other.
func (p colourPair) shortfall(other colourPair) (sum int) {
	for shift := 0; shift < 32; shift += 8 {
		sum += abs(p.rise(shift) - other.rise(shift))
	}
	return sum
}

// isBlendOverAny reports whether the pixel can be the recolouring, covering at least that share of some colour that stayed.
func (p colourPair) isBlendOverAny(recolouring colourPair, minCoverage float64) bool {
	low, high := minCoverage, maxCoverage
	for shift := 0; shift < 32 && low <= high; shift += 8 {
		rise, fullRise := float64(p.rise(shift)), float64(recolouring.rise(shift))
		low, high = narrow(low, high, 0, fullRise, rise, 1.5)
		// What shows through must be a colour: no less than none of the channel, and no more than all of it.
		was, _ := p.channel(shift)
		full, _ := recolouring.channel(shift)
		high = min(high, float64(was+2)/max(0.01, float64(full)), float64(257-was)/max(0.01, float64(255-full)))
	}
	return low <= high
}

// isBlendOver reports whether the pixel can be a mix of the recolouring and the backdrop, which may have been recoloured too.
// Each channel has a coverage of its own, as in sub-pixel text.
func (p colourPair) isBlendOver(recolouring, backdrop colourPair) bool {
	for shift := 0; shift < 32; shift += 8 {
		was, now := p.channel(shift)
		inkWas, inkNow := recolouring.channel(shift)
		backWas, backNow := backdrop.channel(shift)
		low, high := narrow(0, maxCoverage, float64(backWas), float64(inkWas), float64(was), roundingGap)
		if low > high {
			return false
		}
		// The leeway is greatest at half coverage, and nothing where a pixel is all ink or all backdrop.
		nearestHalf := min(high, max(low, 0.5))
		leeway := 4 * coverageLeeway * max(0, nearestHalf*(1-nearestHalf))
		if low, high = narrow(low-leeway, high+leeway, float64(backNow), float64(inkNow), float64(now), roundingGap); low > high {
			return false
		}
	}
	return true
}

// narrow keeps the part of [low, high] at which going that share of the way from start to end comes within tolerance of value.
func narrow(low, high, start, end, value, tolerance float64) (float64, float64) {
	if start == end {
		if max(value-start, start-value) > tolerance {
			return 1, 0
		}
		return low, high
	}
	a, b := (value-tolerance-start)/(end-start), (value+tolerance-start)/(end-start)
	return max(low, min(a, b)), min(high, max(a, b))
}
