// Package match stands in for Playwright's image comparator, down to its message.
package match

import (
	"fmt"
	"math"

	"stepglass/core/image/held"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
	"stepglass/core/image/verdict"
)

// Images compares two screenshots as Playwright does.
func Images(expected, actual raster.Image, request Request) (Result, error) {
	threshold, err := request.Resolve()
	if err != nil {
		return Result{}, err
	}
	if request.FindDrift {
		expected, actual = held.Pair(expected, actual)
	}
	marks, err := pixeldiff.Compare(expected, actual, threshold)
	if err != nil {
		return Result{}, err
	}
	result := Result{Equal: marks.Equal, Different: marks.Different}
	if want, got := expected.Size(), actual.Size(); want != got {
		result.Mismatch = fmt.Sprintf("Expected an image %dpx by %dpx, received %dpx by %dpx. ", want.Width, want.Height, got.Width, got.Height)
	}
	count, area := float64(marks.Different), float64(marks.Width*marks.Height)
	if count > request.budget(area) {
		result.Mismatch += fmt.Sprintf("%d pixels (ratio %.2f of all image pixels) are different.", marks.Different, math.Ceil(count/area*100)/100)
	}
	if !request.FindDrift || result.Equal || result.Mismatch != "" {
		return result, nil
	}
	change, err := verdict.Explain(expected, actual, threshold)
	result.Drifted = change.Verdict.Kind != verdict.Identical && change.Verdict.Kind != verdict.Noise
	return result, err
}

func (t Tolerance) budget(area float64) float64 {
	switch {
	case t.MaxDiffPixels != nil && t.MaxDiffPixelRatio != nil:
		return min(*t.MaxDiffPixels, area**t.MaxDiffPixelRatio)
	case t.MaxDiffPixels != nil:
		return *t.MaxDiffPixels
	case t.MaxDiffPixelRatio != nil:
		return area * *t.MaxDiffPixelRatio
	}
	return 0
}
