package snapshot

import (
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/verdict"
	"stepglass/core/render/shell"
	"stepglass/core/render/term"
	"stepglass/core/steps/step"
)

// FindRequest is one attempt at a test.
type FindRequest struct {
	Test step.Test `json:"test"`
	// Status and ExpectedStatus are Playwright's.
	Status         string       `json:"status"`
	ExpectedStatus string       `json:"expectedStatus"`
	Attachments    []Attachment `json:"attachments"`
	// OutputDir is the project's output folder. An expected image inside it is a copy, not the baseline.
	OutputDir string `json:"outputDir,omitempty"`
}

// Attachment is one of a result's attachments, without its bytes.
type Attachment struct {
	Name string `json:"name"`
	// Path is where the file lay when the test ran. Under merge-reports, leave it out unless that is known.
	Path string `json:"path,omitempty"`
}

// Outcome is how an attempt ended.
type Outcome string

const (
	// Passed means that every assertion held in the end.
	Passed Outcome = "passed"
	// Skipped means that the test did not run, or skipped itself part-way.
	Skipped Outcome = "skipped"
	// Failed means that the test did not end as it was expected to. Only then are its snapshots shown.
	Failed Outcome = "failed"
	// FailedAsExpected is a test marked with test.fail.
	FailedAsExpected Outcome = "failed-as-expected"
)

// Attempt is what one attempt at a test says about its image snapshots.
type Attempt struct {
	Outcome   Outcome    `json:"outcome"`
	Snapshots []Snapshot `json:"snapshots"`
	// PassedAssertions are the snapshot assertions that held, named as in a snapshot's `assertion`.
	PassedAssertions []string `json:"passedAssertions"`
}

// State is what happened to a snapshot in one attempt.
type State string

const (
	// Differs means that the capture does not match its baseline.
	Differs State = "differs"
	// New means that there was no baseline.
	New State = "new"
	// Unstable means that the page never held still. The diff compares two captures.
	Unstable State = "unstable"
	// Superseded means that the failure did not stand: a later try replaced it, or the test passed anyway.
	Superseded State = "superseded"
)

// Snapshot is one image assertion that left files behind.
type Snapshot struct {
	// Name is such as "checkout/price.png".
	Name  string `json:"name"`
	State State  `json:"state"`
	// Baseline is the baseline's path, where the attachments or errors give it.
	Baseline string `json:"baseline,omitempty"`
	// Written is set where no image is attached, but Playwright saved the capture as the new baseline.
	Written bool `json:"written,omitempty"`
	// Assertion tells the `expect` call from the test's others, where its step is known.
	Assertion string `json:"assertion,omitempty"`
	// Expected, Actual, Previous and Diff are indexes into the attachments.
	Expected *int `json:"expected,omitempty"`
	Actual   *int `json:"actual,omitempty"`
	Previous *int `json:"previous,omitempty"`
	Diff     *int `json:"diff,omitempty"`
	// Finding is for the host to fill in from `describeSnapshot`.
	Finding *Finding `json:"finding,omitempty"`
	// Files is for the host to fill in before `buildRecord`.
	Files *Files `json:"files,omitempty"`
}

// Files says where a snapshot's images are kept. Paths have forward slashes; one that is not known is left out.
type Files struct {
	// Baseline is relative to the project: the folder of the package.json nearest to Playwright's config.
	Baseline string `json:"baseline,omitempty"`
	// BaselineSHA256 is the hash, in hex, of the baseline that the test compared with.
	BaselineSHA256 string `json:"baselineSha256,omitempty"`
	// Expected, Actual, Previous and Diff are relative to the results folder.
	Expected     string `json:"expected,omitempty"`
	Actual       string `json:"actual,omitempty"`
	ActualSHA256 string `json:"actualSha256,omitempty"`
	Previous     string `json:"previous,omitempty"`
	Diff         string `json:"diff,omitempty"`
}

// Finding is what a snapshot's images show.
type Finding struct {
	// Marks come from Playwright's diff, and are missing when it cannot be read.
	Marks *pixeldiff.Marks `json:"marks,omitempty"`
	// Change is missing when the expected or the actual image cannot be read.
	Change *verdict.Change `json:"change,omitempty"`
}

// DescribeRequest asks for the lines that go under a failing test for one snapshot.
type DescribeRequest struct {
	State    State         `json:"state"`
	Terminal term.Terminal `json:"terminal"`
	// Unreadable says, for each of the three inputs, why the host has no bytes for it: "" if it has,
	// "was not attached", or a cause such as "is missing". With no diff attached, the core makes its own.
	Unreadable []string `json:"unreadable,omitempty"`
	// File is the diff or else the actual image. Report is the test in the HTML report.
	File   term.Link  `json:"file"`
	Report *term.Link `json:"report,omitempty"`
	// Label names the snapshot to later ones with the same change. TestID tells a retry from another test.
	Label  string `json:"label"`
	TestID string `json:"testId"`
	// MaxImages bounds the pictures in a run. Without it there is no bound.
	MaxImages *int `json:"maxImages,omitempty"`
	// Gallery is from the last response, or empty at the start of a run.
	Gallery Gallery `json:"gallery"`
}

// Gallery is what a run has drawn so far.
type Gallery struct {
	Drawn []Drawn `json:"drawn"`
	// LimitAnnounced is set once the user was told that there will be no more pictures.
	LimitAnnounced bool `json:"limitAnnounced,omitempty"`
}

// Drawn is one picture.
type Drawn struct {
	Fingerprint string `json:"fingerprint"`
	Label       string `json:"label"`
	TestID      string `json:"testId"`
}

// Description is the answer for one snapshot. A bad image is named in the text; it is no error.
type Description struct {
	Text    string  `json:"text"`
	Finding Finding `json:"finding"`
	Gallery Gallery `json:"gallery"`
}

// SummaryRequest is every test of a run that had a snapshot.
type SummaryRequest struct {
	Tests    []Test        `json:"tests"`
	Terminal term.Terminal `json:"terminal"`
	// Playwright is how the user's package manager runs it, such as "npx playwright".
	Playwright string `json:"playwright"`
	// Accept is offered beside Playwright's command. Leave it out if the run left no records.
	Accept *AcceptCommand `json:"accept,omitempty"`
}

// AcceptCommand is how the user runs `stepglass accept` on a run's results.
type AcceptCommand struct {
	// Stepglass is how the user's package manager runs it, such as "npx --no stepglass".
	Stepglass string `json:"stepglass"`
	// From are the results folders, relative to the working directory, with forward slashes.
	From  []string      `json:"from"`
	Shell shell.Dialect `json:"shell,omitempty"`
}

// Test is a test's attempts, in order.
type Test struct {
	ID       string    `json:"id"`
	Attempts []Attempt `json:"attempts"`
	// Recorded gives each snapshot's state in the test's run record, by name, if there is one.
	Recorded map[string]string `json:"recorded,omitempty"`
}

// Summary is the lines that close a run, or nothing.
type Summary struct {
	Text string `json:"text"`
}
