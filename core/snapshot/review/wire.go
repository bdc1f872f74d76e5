package review

import (
	"stepglass/core/render/term"
	"stepglass/core/snapshot"
	"stepglass/core/snapshot/record"
)

// ListRequest is the records of a run. The steps of their recordings can be left out.
type ListRequest struct {
	Sources []Source `json:"sources"`
	// Patterns choose snapshots: a part of the name or test title, a test file, a baseline, "[project]" or a selector.
	// None chooses all.
	Patterns []string               `json:"patterns,omitempty"`
	Accept   snapshot.AcceptCommand `json:"accept"`
	// Terminal asks for the list as text too.
	Terminal *term.Terminal `json:"terminal,omitempty"`
}

// Source is one record.
type Source struct {
	Record record.Record `json:"record"`
	// Targets has, for each snapshot, the file that its baseline really is once links are followed.
	// Where one is empty or left out, the recorded path stands for it.
	Targets []string `json:"targets,omitempty"`
}

// Listing is a run's snapshots, ready for review.
type Listing struct {
	// Groups hold the snapshots with the same change, the largest first. Those that cannot be accepted come last, one each.
	Groups []Group `json:"groups"`
	// Recordings has those of failed attempts first.
	Recordings []RecordingEntry `json:"recordings"`
	// Tests has each source's title, such as "[firefox] › cart.spec.ts:12 › total".
	Tests []string `json:"tests"`
	// Selector chooses all the snapshots that can be accepted.
	Selector string `json:"selector"`
	// Unmatched are the patterns that chose nothing.
	Unmatched []string `json:"unmatched"`
	// Command is the accept command, to which selectors can be added. Program is its part before any --from.
	Command string `json:"command"`
	Program string `json:"program"`
	Text    string `json:"text,omitempty"`
}

// Group is the snapshots with one change.
type Group struct {
	// Title is the verdict, or what stands in for one.
	Title    string  `json:"title"`
	Selector string  `json:"selector"`
	Entries  []Entry `json:"entries"`
}

// Entry is one snapshot.
type Entry struct {
	// Source and Snapshot are indexes into the request.
	Source   int `json:"source"`
	Snapshot int `json:"snapshot"`
	// Label is its name and its test's title, on one printable line.
	Label string `json:"label"`
	// Selector is a pattern that chooses this capture and no other, not even a later run's. It needs no quoting.
	Selector string `json:"selector"`
	// Refusal is why it cannot be accepted, as far as the records tell.
	Refusal string `json:"refusal,omitempty"`
}

// RecordingEntry is one video.
type RecordingEntry struct {
	// Source and Recording are indexes into the request.
	Source    int `json:"source"`
	Recording int `json:"recording"`
	// Note tells it from the test's other videos, such as "retry 1 · video 2".
	Note   string `json:"note,omitempty"`
	Failed bool   `json:"failed,omitempty"`
}

// DecideRequest is a snapshot that has no refusal, with what the host finds on the disk.
type DecideRequest struct {
	Snapshot record.Snapshot `json:"snapshot"`
	// Baseline's path is relative to the project, and Actual's to the record's folder.
	Baseline Found `json:"baseline"`
	Actual   Found `json:"actual"`
	// Familiar says that the project has the test's file or the baseline's folder.
	Familiar bool `json:"familiar"`
}

// Found is a file as it is now.
type Found struct {
	// Path is where it is or would be once all links are followed, with forward slashes.
	Path string `json:"path"`
	// SHA256 is left out for a file that is missing or was not read.
	SHA256 string `json:"sha256,omitempty"`
	// Problem says why it was not read, such as "is not a regular file". A missing file is no problem.
	Problem string `json:"problem,omitempty"`
}

// Action is what `accept` does with a snapshot.
type Action string

const (
	// Write copies the actual image over the baseline.
	Write Action = "write"
	// Keep means that the baseline already is the actual image.
	Keep Action = "keep"
	// Refuse changes nothing, and makes the exit code 1.
	Refuse Action = "refuse"
)

// Decision is the answer for one snapshot.
type Decision struct {
	Action Action `json:"action"`
	Reason string `json:"reason,omitempty"`
}

// TallyRequest counts what `accept` did.
type TallyRequest struct {
	Written int  `json:"written"`
	Kept    int  `json:"kept"`
	Refused int  `json:"refused"`
	Skipped int  `json:"skipped"`
	DryRun  bool `json:"dryRun,omitempty"`
}

// StepSummaryRequest is the records of a run. Their recordings can be left out.
type StepSummaryRequest struct {
	Sources []Source               `json:"sources"`
	Accept  snapshot.AcceptCommand `json:"accept"`
	// UsedBytes is the size of the summary file so far.
	UsedBytes int `json:"usedBytes"`
}

// Text is ready to write out. It may be empty.
type Text struct {
	Text string `json:"text"`
}
