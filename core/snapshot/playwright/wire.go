package playwright

import (
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/observe"
	"stepglass/core/steps/step"
)

// Request is one attempt at a Playwright test.
type Request struct {
	// Attempt says which test it is, when it began and how it ended. The answer adds the rest.
	Attempt     observe.Attempt `json:"attempt"`
	Test        step.Test       `json:"test"`
	Attachments []Attachment    `json:"attachments"`
	// Comparisons are those that `stepglass/register` saw. Others are inferred from attachments and errors.
	Comparisons []Comparison `json:"comparisons,omitempty"`
	// Origin is where things lay on the machine that ran the test.
	Origin Origin `json:"origin"`
	// Package is the package's folder on this machine.
	Package  string            `json:"package"`
	Projects []observe.Project `json:"projects,omitempty"`
	Known    disk.Known        `json:"known,omitempty"`
}

// Origin has paths as their own system writes them.
type Origin struct {
	// Package is left out for a blob report that does not say. It is then found from the test's file.
	Package string `json:"package,omitempty"`
	// File declares the test, and Spec is the file that Playwright loaded.
	File string `json:"file"`
	Spec string `json:"spec"`
	// OutputDir is the project's output folder. An expected image inside it is a copy, not the baseline.
	OutputDir string `json:"outputDir,omitempty"`
	// SnapshotFolder is the spec's in Playwright's default layout, for a project whose patterns are unknown.
	SnapshotFolder string `json:"snapshotFolder,omitempty"`
}

// Attachment is one of a result's attachments, without its bytes.
type Attachment struct {
	Name string `json:"name"`
	// Path is where the file lay when the test ran. Under merge-reports, leave it out unless that is known.
	Path string `json:"path,omitempty"`
	// SHA256 is an image's hash, in hex, if it can be read.
	SHA256 string `json:"sha256,omitempty"`
}

// ComparisonResult is how a snapshot assertion ended in the worker.
type ComparisonResult string

const (
	// Passed means that it held.
	Passed ComparisonResult = "passed"
	// Differs means that it did not.
	Differs ComparisonResult = "differs"
	// Missing means that there was no baseline.
	Missing ComparisonResult = "missing"
	// Unstable means that the page never held still.
	Unstable ComparisonResult = "unstable"
	// Updated means that --update-snapshots rewrote the baseline.
	Updated ComparisonResult = "updated"
	// Aborted means that the baseline was asked for, but nothing was compared with it.
	Aborted ComparisonResult = "aborted"
)

// Comparison is one snapshot assertion, as the worker saw it.
type Comparison struct {
	// Baseline is absolute, on the machine that ran the test.
	Baseline string `json:"baseline"`
	// Name is as in Playwright's attachments, such as "cart.png".
	Name    string           `json:"name"`
	Result  ComparisonResult `json:"result"`
	Negated bool             `json:"negated,omitempty"`
	// Threshold, MaxDiffPixels and MaxDiffPixelRatio are Playwright's options, as they were in force.
	Threshold         *float64 `json:"threshold,omitempty"`
	MaxDiffPixels     float64  `json:"maxDiffPixels,omitempty"`
	MaxDiffPixelRatio float64  `json:"maxDiffPixelRatio,omitempty"`
	// Location is the assertion's "file:line:column".
	Location string `json:"location,omitempty"`
	Images
}

// Images are indexes into the attachments.
type Images struct {
	Expected *int `json:"expected,omitempty"`
	Actual   *int `json:"actual,omitempty"`
	Previous *int `json:"previous,omitempty"`
	Diff     *int `json:"diff,omitempty"`
}

// Observed is an attempt in neutral words. The host adds where each observation's images are kept, and its finding.
type Observed struct {
	Needs   *disk.Needs      `json:"needs,omitempty"`
	Attempt *observe.Attempt `json:"attempt,omitempty"`
	// Sources has an entry for each observation.
	Sources []Source `json:"sources"`
	// Notes are lines for under the test.
	Notes []string `json:"notes,omitempty"`
}

// Source says where an observation's images are to be read.
type Source struct {
	Images
	// ExpectedIsBaseline and ActualIsBaseline say that the baseline itself has that image, should it not be attached.
	ExpectedIsBaseline bool `json:"expectedIsBaseline,omitempty"`
	ActualIsBaseline   bool `json:"actualIsBaseline,omitempty"`
	// ExpectedIsCopied says that Playwright left the very bytes that it compared with beside the actual image.
	ExpectedIsCopied bool `json:"expectedIsCopied,omitempty"`
}
