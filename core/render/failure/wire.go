package failure

import (
	"stepglass/core/render/term"
	"stepglass/core/snapshot/observe"
)

// Request asks what one comparison's images show, and for the lines that go under its test.
type Request struct {
	Observation observe.Observation `json:"observation"`
	// Terminal is left out where only the finding is wanted.
	Terminal *term.Terminal `json:"terminal,omitempty"`
	// Inputs says what the three raw inputs are, where they are not simply the images.
	Inputs []Input `json:"inputs,omitempty"`
	// File is the diff or else the actual image. Report is the test in the runner's report.
	File   *term.Link `json:"file,omitempty"`
	Report *term.Link `json:"report,omitempty"`
	// Locator is the runner's function that makes a mask from a selector, such as "page.locator".
	Locator string `json:"locator,omitempty"`
	// Secrets are masked in the causes.
	Secrets []string `json:"secrets,omitempty"`
	// Gallery is from the last answer, or left out at the start of a run.
	Gallery Gallery `json:"gallery,omitempty"`
	// MaxImages bounds the pictures in a run. Without it there is no bound.
	MaxImages *int `json:"maxImages,omitempty"`
	// Focus asks for a picture of one region, whatever has been drawn.
	Focus *Focus `json:"focus,omitempty"`
}

// Input is empty for an image that is at hand. With no diff, the core makes its own.
type Input struct {
	// Absent means that the comparison had no such image.
	Absent bool `json:"absent,omitempty"`
	// Problem says why the host could not read it, such as "is missing".
	Problem string `json:"problem,omitempty"`
}

// Focus is a region of one cause, or of the first. Its number wraps around.
type Focus struct {
	Key    string `json:"key,omitempty"`
	Region int    `json:"region,omitempty"`
}

// Gallery is what a run has shown so far.
type Gallery struct {
	// Seen counts the snapshots with each cause, by key.
	Seen map[string]int `json:"seen,omitempty"`
	// Drawn gives the snapshot in which each cause was drawn, by key.
	Drawn    map[string]string `json:"drawn,omitempty"`
	Pictures int               `json:"pictures,omitempty"`
	// Said has the notes that are given once in a run.
	Said []string `json:"said,omitempty"`
}

// Description is the answer for one comparison. A bad image is named in the text; it is no error.
type Description struct {
	Text string `json:"text"`
	// Finding's fields go into the observation, for `recordTest`.
	Finding observe.Finding `json:"finding"`
	// Harmless is set for a pass that is only noise. Its images need not be kept.
	Harmless bool    `json:"harmless,omitempty"`
	Gallery  Gallery `json:"gallery"`
}
