// Package frompixels names the causes of a change from two images alone.
package frompixels

import (
	"stepglass/core/cause"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
	"stepglass/core/image/verdict"
)

// Causes accounts for every changed pixel.
func Causes(_, _ raster.Image, change verdict.Change, _ pixeldiff.Threshold) ([]cause.Cause, error) {
	if change.Verdict.Kind == verdict.Identical {
		return nil, nil
	}
	whole := cause.Cause{Kind: cause.Kind(change.Verdict.Kind), Text: change.Verdict.Text, Edit: change.Verdict.Text, Regions: change.Regions}
	if change.Verdict.Kind == verdict.Content {
		whole.Kind = cause.Pixels
	}
	return []cause.Cause{whole.Identified(change.Fingerprint)}, nil
}

// InPlace names what differs between two images of one size, and looks for no moves.
// It is for a caller that has moved the expected pixels itself, and has copied in the actual ones that it can explain.
func InPlace(predicted, actual raster.Image, threshold pixeldiff.Threshold) ([]cause.Cause, error) {
	change, err := verdict.Explain(predicted, actual, threshold)
	if err != nil {
		return nil, err
	}
	return Causes(predicted, actual, change, threshold)
}
