package step

import "stepglass/core/steps/mask"

// Test is one attempt at a test, as the host gathered it. Nothing in it is masked yet.
type Test struct {
	// Playwright is its version, such as "1.52.0". One old title means two things without it.
	Playwright string `json:"playwright"`
	// StartTime is in milliseconds since 1970.
	StartTime  float64 `json:"startTime"`
	DurationMs float64 `json:"durationMs"`
	// Steps is the tree, flattened: each step comes just before its children.
	Steps  []Reported `json:"steps"`
	Errors []Error    `json:"errors,omitempty"`
	// Known is what the environment and the rest of the run have shown.
	Known *mask.Learned `json:"known,omitempty"`
}

// Reported is a step in Playwright's own words.
type Reported struct {
	Title    string `json:"title,nocopy"` //nolint:staticcheck
	Subtitle string `json:"subtitle,omitempty"`
	Category string `json:"category,nocopy"` //nolint:staticcheck
	// Depth is 0 at the top.
	Depth int `json:"depth,omitempty"`
	// StartMs counts from the test's start.
	StartMs float64 `json:"startMs"`
	// DurationMs is negative for a step that never finished.
	DurationMs float64 `json:"durationMs"`
	// Location is "file:line:column", the file relative to rootDir with forward slashes.
	Location string  `json:"location,omitempty"`
	Params   *Params `json:"params,omitempty"`
	Error    *Error  `json:"error,omitempty"`
	// Skipped is set for a step with a "skip" annotation.
	Skipped bool `json:"skipped,omitempty"`
	// Attachments are indexes into the result's attachments.
	Attachments []int `json:"attachments,omitempty"`
}

// Params are those arguments of a pw:api step (Playwright 1.63 on) that its title and subtitle may lack.
type Params struct {
	URL string `json:"url,omitempty"`
	// Value is Playwright's `value` or `text`.
	Value string `json:"value,omitempty"`
	// Source and Target are the locators of a drag.
	Source string `json:"source,omitempty"`
	Target string `json:"target,omitempty"`
}

// Error is a failure, with any ANSI codes still in it.
type Error struct {
	Message string `json:"message"`
	Stack   string `json:"stack,omitempty"`
	// Snippet is the source around the failure. It is read only to find secrets.
	Snippet string `json:"snippet,omitempty"`
	Cause   *Error `json:"cause,omitempty"`
}

// SecretsRequest holds what a host has not yet learned from.
type SecretsRequest struct {
	// Tests may be unfinished, and need only the steps that act or fail.
	Tests []Test `json:"tests"`
	// Sources are the contents of source files.
	Sources []string `json:"sources,omitempty"`
}

// TraceCheck says whether a trace should be kept from a report.
type TraceCheck struct {
	HoldsSecret bool `json:"holdsSecret"`
}
