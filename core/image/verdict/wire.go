package verdict

import (
	"stepglass/core/image/align"
	"stepglass/core/image/raster"
)

// Kind is what sort of change lies between two images.
type Kind string

const (
	// Identical means that no pixel differs.
	Identical Kind = "identical"
	// Noise means only anti-aliasing, sub-pixel placement or faint rounding.
	Noise Kind = "noise"
	// Shift means that rows were inserted or removed, across the image or in one column, and nothing else differs once they are aligned.
	Shift Kind = "shift"
	// Size means that the image's edge grew or shrank, and the overlap matches.
	Size Kind = "size"
	// Color means the same shapes in other colours.
	Color Kind = "color"
	// Content is anything else, and the answer in doubt.
	Content Kind = "content"
)

// Verdict says what changed.
type Verdict struct {
	Kind Kind `json:"kind"`
	// Text is one line for people. Its wording can change between releases.
	Text string `json:"text"`
}

// Change is what lies between two images.
type Change struct {
	Verdict Verdict `json:"verdict"`
	// Regions are the changed areas in the actual image's coordinates, largest first, at most 100.
	Regions []raster.Box `json:"regions"`
	// Shifts run from top to bottom.
	Shifts []align.Shift `json:"shifts"`
	// Fingerprint is equal for the same change, wherever in whichever page it was made.
	Fingerprint string `json:"fingerprint"`

	// Parts account for every changed pixel. The one that a reader should see first comes first.
	Parts []Part `json:"-"`
	// Layout is where the expected image's pixels went.
	Layout align.Layout `json:"-"`
	// Focus is the part of the actual image to look at first.
	Focus raster.Box `json:"-"`
}
