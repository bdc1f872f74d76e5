package record

import (
	"stepglass/core/snapshot"
	"stepglass/core/steps/step"
	"stepglass/core/steps/timeline"
)

// Record is what a run leaves about one test. Users store it: docs/run-record.md is the contract.
type Record struct {
	Header
	Test       Test        `json:"test"`
	Snapshots  []Snapshot  `json:"snapshots"`
	Recordings []Recording `json:"recordings"`
}

// Header is the part of a record that no version changes.
type Header struct {
	// Format is "stepglass-run-record".
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// Test says which test a record is about.
type Test struct {
	// ID is Playwright's.
	ID string `json:"id"`
	// Project is the name of the Playwright project.
	Project string `json:"project,omitempty"`
	// File is relative to the project's folder, with forward slashes.
	File string `json:"file"`
	Line int    `json:"line"`
	// Titles are those of its describe blocks, then its own.
	Titles []string `json:"titles"`
}

// State is what became of a snapshot over all attempts. Only the first two can be accepted.
type State string

const (
	// Differs means that the capture does not match its baseline.
	Differs State = "differs"
	// New means that there was no baseline.
	New State = "new"
	// Unstable means that the page never held still. The diff compares the previous capture with the actual one.
	Unstable State = "unstable"
	// Superseded means that a later try inside toPass replaced the failure, or that the test passed anyway.
	Superseded State = "superseded"
	// PassedOnRetry means that a later attempt matched the baseline.
	PassedOnRetry State = "passed-on-retry"
	// Varied means that the test's captures for this baseline do not match each other.
	Varied State = "varied"
	// Contested means that another assertion passed with the same baseline.
	Contested State = "contested"
)

// Snapshot is one image assertion that did not simply pass.
type Snapshot struct {
	Name  string `json:"name"`
	State State  `json:"state"`
	snapshot.Files
	snapshot.Finding
}

// Recording is one video of one attempt.
type Recording struct {
	// Retry is 0 for the first attempt.
	Retry int `json:"retry"`
	// Status is Playwright's, such as "timedOut".
	Status string `json:"status"`
	// Video is relative to the results folder, with forward slashes.
	Video string `json:"video"`
	timeline.Timeline
	// Errors are the attempt's, masked.
	Errors []string `json:"errors,omitempty"`
	// FailedStep is the index of the step that the attempt's first error came from.
	FailedStep *int `json:"failedStep,omitempty"`
}

// VideosRequest is one attempt at a test, with its videos.
type VideosRequest struct {
	Test   step.Test        `json:"test"`
	Retry  int              `json:"retry"`
	Status string           `json:"status"`
	Videos []timeline.Video `json:"videos"`
}

// Videos has a recording for each video, in the request's order. The host fills in each one's `video`.
type Videos struct {
	Recordings []Recording `json:"recordings"`
}

// BuildRequest is all that is known of a test so far.
type BuildRequest struct {
	Test       Test               `json:"test"`
	Attempts   []snapshot.Attempt `json:"attempts"`
	Recordings []Recording        `json:"recordings"`
	// PassedNearby are the titles of snapshot assertions that passed in other tests of the same file and project.
	PassedNearby []string `json:"passedNearby,omitempty"`
	// Images names the raw inputs: those that an earlier answer asked for.
	Images []string `json:"images,omitempty"`
}

// Built is a record, a request for images, or neither if the test has nothing to record.
type Built struct {
	Record *Record `json:"record,omitempty"`
	// Needs are images in the results folder. Call again with them, empty for one that cannot be read.
	Needs []string `json:"needs,omitempty"`
}

// ReadRequest says how much of a record is wanted.
type ReadRequest struct {
	// WithoutRecordings leaves out what is most of a record's size.
	WithoutRecordings bool `json:"withoutRecordings,omitempty"`
}
