// Package verdict says what changed between two screenshots.
//
// It aligns the two, takes a census of the changed pixels to find the recolourings, and then surveys
// every changed pixel: each belongs to a recolouring, or to a region that is either noise or a real change.
//
// Calling a real change harmless is the worst fault, so each harmless kind has to be shown for every
// changed pixel, and whatever is left in doubt is content.
package verdict

import (
	"slices"
	"strconv"

	"stepglass/core/image/align"
	"stepglass/core/image/kernel"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
)

// MaxRegions is how many places a change or a part lists.
const MaxRegions = 100

// evidence is all that the verdict rests on.
type evidence struct {
	// size is the actual image's.
	size   raster.Size
	layout align.Layout
	bands  []band
	// scrolled is what a shift moved into or out of an image of fixed height.
	scrolled scrolled
	// wider and taller leave out what the shifts account for. The margins are where that shows.
	wider, taller int
	margins       []raster.Box
	marginHash    uint64

	recoloured []recoloured
	// regions are real changes that nothing else explains. They and the noise are largest first.
	regions, noise []region
	// rounded spans the pixels that differ by rounding alone.
	rounded raster.Box
}

// Explain looks at the whole of both images. The threshold only decides where to look first.
func Explain(expected, actual raster.Image, threshold pixeldiff.Threshold) (Change, error) {
	if err := raster.CheckCover(expected, actual); err != nil {
		return Change{}, err
	}
	aligned, err := bestAlignment(expected, actual)
	if err != nil {
		return Change{}, err
	}
	e := evidence{size: actual.Size(), layout: aligned.layout}
	if err := e.surveyPixels(aligned, threshold); err != nil {
		return Change{}, err
	}
	e.judgeBands()
	if err := e.judgeMargins(expected, actual); err != nil {
		return Change{}, err
	}
	if err := e.identifyBands(expected, actual); err != nil {
		return Change{}, err
	}
	sortLargestFirst(e.regions)
	return e.change(), nil
}

func (e *evidence) change() Change {
	if e.hasMoreThanNoise() {
		e.noise = slices.DeleteFunc(e.noise, func(r region) bool { return r.speck })
	}
	change := Change{Verdict: e.verdict(), Shifts: e.layout.Shifts(), Parts: e.parts(), Layout: e.layout}
	var fingerprint uint64
	for _, part := range change.Parts {
		fingerprint += kernel.Mix(0, part.Identity)
	}
	shown := slices.Clone(e.regions[:min(len(e.regions), MaxRegions)])
	for _, r := range e.recoloured {
		// A tint spans the page, and would bury a changed digit.
		if r.counted || len(e.regions) == 0 {
			shown = append(shown, r.regions...)
		}
	}
	if len(shown) == 0 {
		shown = e.noise
		for _, r := range e.noise {
			fingerprint += r.identity
		}
	}
	sortLargestFirst(shown)
	change.Regions, change.Focus, change.Fingerprint = boxesOf(shown), e.focus(change.Parts), strconv.FormatUint(fingerprint, 36)
	return change
}

// focus prefers what nothing explains, since the words say most of what there is to say about a move or a recolouring.
func (e *evidence) focus(parts []Part) raster.Box {
	for _, isWorthALook := range []func(region) bool{
		func(r region) bool { return r.counted && r.box.Width < e.size.Width },
		func(region) bool { return true },
	} {
		if at := slices.IndexFunc(e.regions, isWorthALook); at >= 0 {
			return e.regions[at].focus
		}
	}
	switch {
	case len(parts) == 0:
		return raster.Box{}
	case len(e.recoloured) > 0 && !e.layout.Moves():
		return e.recoloured[len(e.recoloured)-1].regions[0].box
	}
	return parts[0].Regions[0]
}
