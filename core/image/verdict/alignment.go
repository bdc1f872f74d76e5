package verdict

import (
	"stepglass/core/image/align"
	"stepglass/core/image/raster"
)

// A change of shape in fewer rows than this is no sign that something moved.
const minMovedRows = 24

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
func bestAlignment(expected, actual raster.Image) (alignment, error) {
	inPlace, err := align.InPlace(expected, actual)
	if err != nil {
		return alignment{}, err
	}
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
