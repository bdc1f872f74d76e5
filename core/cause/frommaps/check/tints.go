package check

import (
	"math"
	"slices"

	"stepglass/core/cause/css"
	"stepglass/core/cause/pagemap/paint"
)

type rgb [3]float64

func channels(c css.Colour) rgb { return rgb{float64(c[0]), float64(c[1]), float64(c[2])} }

func (a *allowance) addTint(from, to rgb) {
	if tint := (rgb{to[0] - from[0], to[1] - from[1], to[2] - from[2]}); tint != (rgb{}) && !slices.Contains(a.tints, tint) {
		a.tints = append(a.tints, tint)
	}
}

// backdrop blends a stack's flat items.
func backdrop(l *layers, items []int32) (colour rgb) {
	for _, index := range slices.Backward(items) {
		if item := &l.Items[index]; item.Kind == paint.Flat {
			for c, value := range channels(item.Colour) {
				colour[c] += (value - colour[c]) * item.Colour.Alpha()
			}
		}
	}
	return colour
}

func unpack(pixel uint32) rgb {
	return rgb{float64(pixel & 255), float64(pixel >> 8 & 255), float64(pixel >> 16 & 255)}
}

// tintsExplain reports whether the changes of colour can have made one pixel of the other.
func (a *allowance) tintsExplain(before, after uint32) bool {
	from, to := unpack(before), unpack(after)
	gap := float64(a.gap)
	if a.fading != 1 {
		for c := range from {
			if math.Abs(a.backdrops[1][c]+(from[c]-a.backdrops[0][c])*a.fading-to[c]) > 2*gap*max(1, a.fading) {
				return false
			}
		}
		return true
	}
	if a.foreign && len(a.tints) == 1 {
		// The backdrop shows through all channels alike, and was part of the old pixel as it is of the new one.
		var along, length float64
		for c, step := range a.tints[0] {
			along, length = along+step*(to[c]-from[c]), length+step*step
		}
		share := max(0, min(1, along/length))
		for c, step := range a.tints[0] {
			own := from[c] - share*a.backdrops[0][c]
			if leeway := gap + 510/math.Sqrt(length); math.Abs(from[c]+share*step-to[c]) > gap || own < -leeway || own > (1-share)*255+leeway {
				return false
			}
		}
		return true
	}
	// Letters are smoothed by channel, and more heavily in some colours than in others.
	for c := range from {
		low, high := -gap, gap
		for _, tint := range a.tints {
			reach := max(math.Abs(tint[0]), math.Abs(tint[1]), math.Abs(tint[2])) / 4
			low, high = low+min(0, tint[c])-reach, high+max(0, tint[c])+reach
		}
		if step := to[c] - from[c]; step < low || step > high {
			return false
		}
	}
	return len(a.tints) > 0
}
