// Package find says why two screenshots differ.
package find

import (
	"stepglass/core/cause"
	"stepglass/core/cause/frompixels"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/verdict"
)

// Causes needs nothing but the two files, so it works the same in a run, after a merge and across git history.
func Causes(expected, actual cause.Screenshot, change verdict.Change, threshold pixeldiff.Threshold) (cause.Findings, error) {
	causes, err := frompixels.Causes(expected.Image, actual.Image, change, threshold)
	return cause.Findings{Causes: causes}, err
}
