// Package verdict says what changed between two screenshots.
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

const maxRegions = 100

// evidence is all that the verdict rests on.
type evidence struct {
	expected, actual raster.Size
	shifts           []align.Shift
	survey           *survey
	// real holds the regions that are more than noise, noise the others. Both are largest first.
	real, noise []region
	// structural is set when a region is a band or an edge of the frame, and so no change of colour.
	structural bool
	// scrolled counts the rows, unless blank, that came into the frame or, if negative, left it.
	scrolled int
}

// Explain looks at the whole of both images. The threshold only decides which changes are faint.
func Explain(expected, actual raster.Image, threshold pixeldiff.Threshold) (Change, error) {
	if err := raster.CheckCover(expected, actual); err != nil {
		return Change{}, err
	}
	e := evidence{expected: expected.Size(), actual: actual.Size()}
	width := min(e.expected.Width, e.actual.Width)
	before, after, err := hashRows(expected, actual, width)
	if err != nil {
		return Change{}, err
	}
	e.shifts = align.Rows(before, after)

	changedRows := make([]bool, len(after))
	for y, source := range align.Sources(e.shifts, len(before), len(after)) {
		changedRows[y] = source >= 0 && before[source] != after[y]
	}
	if e.survey, err = surveyRows(align.Image(expected, e.shifts, len(after)), actual, changedRows, threshold); err != nil {
		return Change{}, err
	}
	var fingerprint uint64
	e.real, e.noise, fingerprint = e.survey.regions()

	suspectBands, bandPrint := judgeBands(e.shifts, before, after, e.actual)
	suspectEdges, edgePrint, err := judgeEdges(expected, actual, e.shifts)
	if err != nil {
		return Change{}, err
	}
	e.real, e.structural = slices.Concat(e.real, suspectBands, suspectEdges), len(suspectBands)+len(suspectEdges) > 0
	sortLargestFirst(e.real)
	if len(e.shifts) > 0 || e.expected != e.actual {
		e.noise = slices.DeleteFunc(e.noise, func(r region) bool { return r.speck })
	}
	if len(e.real) == 0 {
		fingerprint = sumOfPrints(e.noise)
	}

	var scrolledPrint uint64
	e.scrolled, scrolledPrint = judgeScrolled(e.shifts, before, after)
	wider, taller := e.actual.Width-e.expected.Width, e.actual.Height-e.expected.Height
	for _, part := range []uint64{bandPrint, edgePrint, scrolledPrint, uint64(wider), uint64(taller)} {
		fingerprint = kernel.Mix(fingerprint, part)
	}
	change := Change{Verdict: e.verdict(), Shifts: e.shifts, Fingerprint: strconv.FormatUint(fingerprint, 36)}
	change.Regions, change.Focus = e.places()
	return change, nil
}

func hashRows(expected, actual raster.Image, width int) (before, after []uint64, err error) {
	before, after = make([]uint64, expected.Size().Height), make([]uint64, actual.Size().Height)
	pair := raster.NewPair(expected, actual, 0)
	var lastA, lastB []uint32
	for y := range max(len(before), len(after)) {
		a, b, err := pair.Next()
		if err != nil {
			return nil, nil, err
		}
		if raster.Same(a, lastA) {
			before[y] = before[y-1]
		} else if a != nil {
			before[y] = kernel.Hash(a[:width])
		}
		if raster.Same(a, b) {
			after[y] = before[y]
		} else if raster.Same(b, lastB) {
			after[y] = after[y-1]
		} else if b != nil {
			after[y] = kernel.Hash(b[:width])
		}
		lastA, lastB = a, b
	}
	return before, after, nil
}

func (e *evidence) places() (boxes []raster.Box, focus raster.Box) {
	regions := e.real
	if len(regions) == 0 {
		regions = e.noise
	}
	for _, r := range regions[:min(len(regions), maxRegions)] {
		boxes = append(boxes, r.box)
	}
	switch {
	case len(regions) > 0:
		focus = regions[0].focus
	case len(e.shifts) > 0:
		first := e.shifts[0]
		focus = raster.Box{Y: first.Y, Width: e.actual.Width, Height: max(first.Rows, -first.Rows)}
	case e.expected == e.actual:
		focus = e.survey.rounded
	}
	return boxes, focus
}
