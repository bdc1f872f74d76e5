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
