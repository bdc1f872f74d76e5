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

// A change of shape in fewer rows than this is no sign that something moved.
const minMovedRows = 24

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
	return explain(expected, actual, threshold, bestAlignment)
}

// ExplainInPlace is [Explain] without the search for what moved.
func ExplainInPlace(expected, actual raster.Image, threshold pixeldiff.Threshold) (Change, error) {
	return explain(expected, actual, threshold, alignedBy)
}

func explain(
	expected, actual raster.Image, threshold pixeldiff.Threshold,
	alignFrom func(expected, actual raster.Image, inPlace align.Layout) (alignment, error),
) (Change, error) {
	if err := raster.CheckCover(expected, actual); err != nil {
		return Change{}, err
	}
	inPlace, err := align.InPlace(expected, actual)
	if err != nil {
		return Change{}, err
	}
	aligned, err := alignFrom(expected, actual, inPlace)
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

// alignment is a layout, with the two images that it leaves to compare.
type alignment struct {
	layout align.Layout
	changedPixels
	census *census
}

func alignedBy(expected, actual raster.Image, layout align.Layout) (alignment, error) {
	pixels := changedPixels{layout.Image(expected, actual), actual, layout.ChangedRows()}
	census, err := takeCensus(pixels)
	return alignment{layout, pixels, census}, err
}

// bestAlignment starts with the way of aligning that costs nothing, and tries the others only while much is left.
func bestAlignment(expected, actual raster.Image, inPlace align.Layout) (alignment, error) {
	best, err := alignedBy(expected, actual, inPlace.ByEqualRows())
	for _, way := range []struct {
		propose func() (align.Layout, error)
		// A layout is taken if it leaves less than this share of the changes of shape.
		maxPercentLeft int
	}{
		{func() (align.Layout, error) { return align.ByShape(expected, actual) }, 90},
		{func() (align.Layout, error) { return align.ByColumn(expected, actual, inPlace) }, 75},
		{func() (align.Layout, error) { return best.layout.Sideways(expected, actual) }, 75},
	} {
		if err != nil || !best.leavesMuch() {
			break
		}
		var layout align.Layout
		if layout, err = way.propose(); err != nil || !layout.Moves() || layout.MovesLike(best.layout) {
			continue
		}
		var other alignment
		if other, err = alignedBy(expected, actual, layout); err == nil && 100*other.census.reshaped < way.maxPercentLeft*best.census.reshaped {
			best = other
		}
	}
	return best, err
}

// leavesMuch asks for less once something has moved: it may be a sidebar's last item, which did not.
func (a alignment) leavesMuch() bool {
	return a.census.reshapedRows >= minMovedRows || a.layout.Moves() && a.census.reshapedRows >= minMovedRows/3
}

func (e *evidence) change() Change {
	if e.hasMoreThanNoise() {
		e.noise = slices.DeleteFunc(e.noise, func(r region) bool { return r.speck })
	}
	change := Change{Verdict: e.verdict(), Shifts: e.layout.Shifts(), Parts: e.parts(), Layout: e.layout}
	var fingerprint uint64
	for _, part := range change.Parts {
		fingerprint += kernel.Mix(part.Identity, uint64(len(part.Kind)))
	}
	shown := slices.Clone(e.regions)
	for _, r := range e.recoloured {
		shown = append(shown, r.regions...)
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

// focus prefers what nothing explains, since the words say all there is to say about a recolouring or a move.
func (e *evidence) focus(parts []Part) raster.Box {
	switch {
	case len(e.regions) > 0:
		return e.regions[max(0, slices.IndexFunc(e.regions, func(r region) bool { return r.counted }))].focus
	case len(parts) > 0:
		return parts[0].Regions[0]
	}
	return raster.Box{}
}
