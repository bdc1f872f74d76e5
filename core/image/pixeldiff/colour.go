package pixeldiff

import (
	"math"

	"stepglass/core/abi/fault"
	"stepglass/core/image/kernel"
)

// Colour distance is measured in YIQ, after Kotsarenko and Ramos, "Measuring perceived color difference
// using YIQ NTSC transmission color space in mobile applications" (2010).
//
// Counts must equal Playwright's, so each product is rounded as JavaScript rounds it:
// the float64 conversions keep a compiler from fusing a multiply with an add.

const (
	// DefaultThreshold is Playwright's.
	DefaultThreshold = 0.2
	// The distance between the two colours that are furthest apart.
	maxDistance      = 35215
	brightnessWeight = 0.5053
	brightnessUnit   = 1e8
)

// Threshold decides whether two colours count as different.
type Threshold struct {
	distance float64
	// Opaque colours whose channels are all this close are within the distance.
	safeGap uint8
	// Opaque colours whose exactBrightness is further apart than this are past it, whatever their hues.
	sureGap int
}

// Resolve checks the options and applies their default.
func (o Options) Resolve() (Threshold, error) {
	threshold := DefaultThreshold
	if o.Threshold != nil {
		threshold = *o.Threshold
	}
	if !(threshold >= 0 && threshold <= 1) {
		return Threshold{}, fault.New(fault.BadRequest, "threshold must be a number from 0 to 1, got %v", threshold)
	}
	return NewThreshold(threshold), nil
}

// NewThreshold takes a value from 0 to 1.
func NewThreshold(value float64) Threshold {
	distance := maxDistance * value * value
	return Threshold{distance, uint8(value * 254), int((math.Sqrt(distance/brightnessWeight) + 0.001) * brightnessUnit)}
}

// Exceeded reports whether p and q are further apart than the threshold.
func (t Threshold) Exceeded(p, q uint32) bool {
	r1, g1, b1 := onWhite(p)
	r2, g2, b2 := onWhite(q)
	y := brightness(r1, g1, b1) - brightness(r2, g2, b2)
	i := weigh(r1, g1, b1, 0.59597799, -0.2741761, -0.32180189) - weigh(r2, g2, b2, 0.59597799, -0.2741761, -0.32180189)
	u := weigh(r1, g1, b1, 0.21147017, -0.52261711, 0.31114694) - weigh(r2, g2, b2, 0.21147017, -0.52261711, 0.31114694)
	return weigh(brightnessWeight*y, 0.299*i, 0.1957*u, y, i, u) > t.distance
}

// surelyExceeded settles most pixels of changed text, without floats.
func (t Threshold) surelyExceeded(p, q uint32) bool {
	gap := exactBrightness(p) - exactBrightness(q)
	return uint(gap+t.sureGap) > uint(2*t.sureGap) && p&q >= kernel.Opaque
}

func weigh(r, g, b, red, green, blue float64) float64 {
	return float64(r*red) + float64(g*green) + float64(b*blue)
}

func brightness(r, g, b float64) float64 { return weigh(r, g, b, 0.29889531, 0.58662247, 0.11448223) }

// channelBrightness is each channel's share of an opaque pixel's brightness.
var channelBrightness = func() (shares [3][256]float64) {
	for value := range 256 {
		v := float64(value)
		shares[0][value], shares[1][value], shares[2][value] = brightness(v, 0, 0), brightness(0, v, 0), brightness(0, 0, v)
	}
	return shares
}()

func opaqueBrightness(pixel uint32) float64 {
	return channelBrightness[0][uint8(pixel)] + channelBrightness[1][uint8(pixel>>8)] + channelBrightness[2][uint8(pixel>>16)]
}

// exactBrightness is an opaque pixel's brightness times brightnessUnit. No two colours share one, and the least gap
// is far more than a float's rounding, so it orders colours just as brightness does.
func exactBrightness(pixel uint32) int {
	return int(pixel&255)*29889531 + int(pixel>>8&255)*58662247 + int(pixel>>16&255)*11448223
}

// onWhite is exact for opaque pixels too, and so needs no branch.
func onWhite(pixel uint32) (r, g, b float64) {
	alpha := float64(int32(pixel>>24)) / 255
	return 255 - float64(float64(int32(^pixel&255))*alpha), 255 - float64(float64(int32(^pixel>>8&255))*alpha),
		255 - float64(float64(int32(^pixel>>16&255))*alpha)
}

// OnWhite is the opaque colour that a pixel shows on a white page.
func OnWhite(pixel uint32) uint32 {
	if pixel >= kernel.Opaque {
		return pixel
	}
	r, g, b := onWhite(pixel)
	return uint32(r+0.5) | uint32(g+0.5)<<8 | uint32(b+0.5)<<16 | kernel.Opaque
}

// faded is the pale grey with which a diff image shows an unmarked pixel.
func faded(pixel uint32) uint32 {
	shade := brightness(float64(int32(pixel&255)), float64(int32(pixel>>8&255)), float64(int32(pixel>>16&255)))
	return pale(shade, float64(int32(pixel>>24)))
}

func pale(shade, alpha float64) uint32 {
	return uint32(int64(255+float64((shade-255)*(0.1*alpha/255))))*0x010101 | kernel.Opaque
}
