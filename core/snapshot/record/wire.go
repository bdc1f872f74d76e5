package record

import (
	"stepglass/core/snapshot/observe"
	"stepglass/core/steps/step"
	"stepglass/core/steps/timeline"
)

// Record is what a run leaves about one test. Users store it: docs/run-record.md is the contract.
type Record struct {
	Header
	Test observe.Test `json:"test"`
	// Run and Package are missing in version 1, and where a host has neither.
	Run     *RunLink `json:"run,omitempty"`
	Package *Package `json:"package,omitempty"`
	// Provisional is set while the test has a retry to come.
	Provisional bool        `json:"provisional,omitempty"`
	Snapshots   []Snapshot  `json:"snapshots"`
	Recordings  []Recording `json:"recordings"`
}

// Header is the part of a stored file that no version changes.
type Header struct {
	// Format is "stepglass-run-record" for a record, and "stepglass-run" for a run's file.
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// RunLink says which run wrote a record.
type RunLink struct {
	ID string `json:"id"`
	// Commit is the one that was tested, if known.
	Commit string `json:"commit,omitempty"`
}

// Package is the folder of the package.json nearest to the runner's config.
type Package struct {
	// Path is relative to the repository or workspace, with forward slashes. It is "." for the top.
	Path string `json:"path"`
	Name string `json:"name,omitempty"`
}

// State is what became of a snapshot over all attempts. Only the first three can be accepted.
type State string

const (
	// Differs means that the capture does not match its baseline.
	Differs State = "differs"
	// New means that there was no baseline.
	New State = "new"
	// Drifted means that it passed, but with a change that is more than noise.
	Drifted State = "drifted"
	// Unreadable means that the baseline is damaged, or is a Git LFS pointer.
	Unreadable State = "unreadable"
	// Unstable means that the page never held still. The diff compares the previous capture with the actual one.
	Unstable State = "unstable"
	// Superseded means that the test caught the failure, or that a later try replaced it.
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
	observe.Files
	observe.Finding
	// WithinBudget is set for drift that passed because the test allowed some pixels to differ.
	WithinBudget bool `json:"withinBudget,omitempty"`
	// StartTime, Platform, Assertion, Threshold and Reach are those of the observation that stood.
	StartTime float64        `json:"startTime,omitempty"`
	Platform  string         `json:"platform,omitempty"`
	Assertion string         `json:"assertion,omitempty"`
	Threshold *float64       `json:"threshold,omitempty"`
	Reach     *observe.Reach `json:"reach,omitempty"`
	// ContestedBy is a test that passed with the baseline.
	ContestedBy *observe.Test `json:"contestedBy,omitempty"`
}

// Progress is how far a run got.
type Progress string

const (
	// Finished means that every test had its turn.
	Finished Progress = "finished"
	// Stopped means that it ended early because the user asked for that, as with a limit on failures.
	Stopped Progress = "stopped"
	// Unfinished means that it is still going, or was interrupted or killed.
	Unfinished Progress = "unfinished"
)

// Run is what a run, or one shard of it, leaves about itself and about the comparisons that passed. The host writes it
// as stepglass-runs/<id>.json beside the records, with format "stepglass-run" and version 1.
type Run struct {
	Header
	RunLink
	Package Package `json:"package"`
	// Platform is such as "linux". A merge of blob reports has none.
	Platform string `json:"platform,omitempty"`
	// Shard counts from 1 to Shards. Both are left out for a run in one piece.
	Shard    int      `json:"shard,omitempty"`
	Shards   int      `json:"shards,omitempty"`
	Progress Progress `json:"progress"`
	// Partial says why the run may not have had every test, such as "it was filtered by --grep".
	Partial  string            `json:"partial,omitempty"`
	Projects []observe.Project `json:"projects"`
	Attempts []observe.Attempt `json:"attempts"`
	// Specs gives each spec file's SHA-256 in hex, by its path in the package, so that a later edit is noticed.
	Specs map[string]string `json:"specs,omitempty"`
	// HowToObserve tells the user how to make this runner report every comparison.
	HowToObserve string `json:"howToObserve,omitempty"`
	// Pending are the tests that had not had their last attempt when this was written.
	Pending []observe.Test `json:"pending,omitempty"`
	// Objections come from this run, and from earlier ones whose tests it left out.
	Objections []Objection `json:"objections,omitempty"`
}

// Objection is a test that passed with a baseline which another failed with.
type Objection struct {
	Baseline       string       `json:"baseline"`
	BaselineSHA256 string       `json:"baselineSha256"`
	Test           observe.Test `json:"test"`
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
	// ThrownAt is where that error was thrown, written as a step's location is.
	ThrownAt string `json:"thrownAt,omitempty"`
}

// VideosRequest is one attempt at a test, with its videos.
type VideosRequest struct {
	Test   step.Test        `json:"test"`
	Retry  int              `json:"retry"`
	Status string           `json:"status"`
	Videos []timeline.Video `json:"videos"`
	// ThrownAt is where the first error was thrown, written as a step's location is.
	ThrownAt string `json:"thrownAt,omitempty"`
	// RevealInput turns masking off.
	RevealInput bool `json:"revealInput,omitempty"`
}

// Videos has a recording for each video, in the request's order. The host fills in each one's `video`.
type Videos struct {
	Recordings []Recording `json:"recordings"`
}

// ReadRequest says how much of a record is wanted.
type ReadRequest struct {
	// WithoutRecordings leaves out what is most of a record's size.
	WithoutRecordings bool `json:"withoutRecordings,omitempty"`
}

// ReadRunRequest has no settings.
type ReadRunRequest struct{}
