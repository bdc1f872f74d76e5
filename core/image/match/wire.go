package match

import "stepglass/core/image/pixeldiff"

// Tolerance is how far a screenshot may be from another and still match it.
type Tolerance struct {
	pixeldiff.Options
	// MaxDiffPixels and MaxDiffPixelRatio are Playwright's options of those names. The stricter one holds.
	MaxDiffPixels     *float64 `json:"maxDiffPixels,omitempty"`
	MaxDiffPixelRatio *float64 `json:"maxDiffPixelRatio,omitempty"`
}

// Request asks whether two screenshots match.
type Request struct {
	Tolerance
	// ContentType is the one that the baseline's name implies, such as "image/png".
	ContentType string `json:"contentType"`
	// FindDrift asks, of two that match, whether they differ by more than noise.
	FindDrift bool `json:"findDrift,omitempty"`
}

// Result is what Playwright's comparator would make of two screenshots.
type Result struct {
	// Equal means the same size and the same pixels.
	Equal bool `json:"equal"`
	// Different is Playwright's count of pixels.
	Different int `json:"different"`
	// Mismatch is Playwright's message, and is left out when the two match.
	Mismatch string `json:"mismatch,omitempty"`
	// Drifted answers FindDrift.
	Drifted bool `json:"drifted,omitempty"`
}

// Empty is the JSON of an operation that has only raw inputs and outputs.
type Empty struct{}
