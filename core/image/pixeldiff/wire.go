package pixeldiff

import "stepglass/core/image/raster"

// Marks counts the pixels that a comparison marks.
type Marks struct {
	// Width and Height are those of the diff: the smallest size that covers both images.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Different is the number of red pixels, which is Playwright's own count.
	Different int `json:"different"`
	// AntiAliased is the number of yellow pixels, which differ but are not held against a test.
	AntiAliased int `json:"antiAliased"`
	// Box spans both kinds, and is null when nothing is marked.
	Box *raster.Box `json:"box"`
	// Equal is set by [Compare] when the sizes and all the pixels are the same.
	Equal bool `json:"-"`
}

// ScanRequest has no settings.
type ScanRequest struct{}

// Options tune a comparison.
type Options struct {
	// Threshold is Playwright's option of that name: 0 to 1, by default 0.2.
	Threshold *float64 `json:"threshold,omitempty"`
}
