package explain

import (
	"stepglass/core/cause"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/verdict"
	"stepglass/core/render/term"
)

// Request asks what changed between two images.
type Request struct {
	pixeldiff.Options
	// DiffImage asks for the diff, as Playwright would draw it, as a PNG in the first output.
	DiffImage bool `json:"diffImage,omitempty"`
	// Terminal asks for the answer as text too.
	Terminal *term.Terminal `json:"terminal,omitempty"`
}

// Explanation is the counts of `compare`, and what they mean.
type Explanation struct {
	pixeldiff.Marks
	verdict.Change
	cause.Findings
	// Fails is set where Playwright would fail the two: a pixel is different, or the sizes are.
	Fails bool `json:"fails"`
	// Text is for the terminal, if one was given.
	Text string `json:"text,omitempty"`
}
