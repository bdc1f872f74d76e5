package outcome

import (
	"stepglass/core/cause"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/verdict"
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/observe"
	"stepglass/core/snapshot/record"
)

// RecordRequest is all that is known of a test so far.
type RecordRequest struct {
	// Attempts are the test's, oldest first, each observation with its files and its finding. There must be one.
	Attempts   []observe.Attempt  `json:"attempts"`
	Recordings []record.Recording `json:"recordings,omitempty"`
	// Run is left out by a host that writes no file for the run. With it, nothing is accepted without that file.
	Run     *record.RunLink `json:"run,omitempty"`
	Package *record.Package `json:"package,omitempty"`
	// Provisional is set while the test has a retry to come.
	Provisional bool `json:"provisional,omitempty"`
	// Folder is the results folder. Without it, captures are not compared with each other.
	Folder string     `json:"folder,omitempty"`
	Known  disk.Known `json:"known,omitempty"`
}

// Recorded has no record if the test has nothing to review. The commands look for it as stepglass-<20 hex digits>.json.
type Recorded struct {
	Needs  *disk.Needs    `json:"needs,omitempty"`
	Record *record.Record `json:"record,omitempty"`
}

// Results are the stored files of one or more runs, and the checkout that they are laid against.
type Results struct {
	Sources []Source     `json:"sources"`
	Runs    []record.Run `json:"runs,omitempty"`
	// Checkout is left out where no images were kept. Nothing is then offered.
	Checkout *Checkout `json:"checkout,omitempty"`
}

// Source is one record. The steps of its recordings can be left out.
type Source struct {
	// Folder is the real path of the folder that it lies in.
	Folder string        `json:"folder,omitempty"`
	Record record.Record `json:"record"`
}

// Checkout is where the user stands. Its paths are real and absolute, with forward slashes.
type Checkout struct {
	// Repository is the top of the repository or workspace, or else the package. Nothing outside it is written.
	Repository string `json:"repository"`
	// Package is the folder of the nearest package.json, or else the project's.
	Package string `json:"package"`
	// WorkingDir is what the paths in the answer are relative to.
	WorkingDir string `json:"workingDir"`
	Commit     string `json:"commit,omitempty"`
}

// Outcome is what became of a run's snapshots.
type Outcome struct {
	// Causes has the commonest first.
	Causes []Group `json:"causes"`
	// Snapshots are in the order of their tests.
	Snapshots []Snapshot `json:"snapshots"`
	// Warnings are lines about the results as a whole, such as that they come from another commit.
	Warnings []string `json:"warnings"`
}

// Group is one cause, over all the snapshots that have it.
type Group struct {
	ID   string     `json:"id"`
	Kind cause.Kind `json:"kind"`
	// Text is the edit, without what only one snapshot has.
	Text     string `json:"text"`
	Property string `json:"property,omitempty"`
	From     string `json:"from,omitempty"`
	To       string `json:"to,omitempty"`
	Element  string `json:"element,omitempty"`
	// Elements is the most that it touched in one snapshot.
	Elements int `json:"elements,omitempty"`
	// Snapshots counts all that have it. Failing and Drifted count those of them that still await a decision.
	Snapshots int `json:"snapshots"`
	Failing   int `json:"failing"`
	Drifted   int `json:"drifted"`
	// Alone counts those that have no other cause and can be accepted.
	Alone int `json:"alone"`
}

// Snapshot is one image assertion that did not simply pass. Its paths are relative to the working directory.
type Snapshot struct {
	Name string `json:"name"`
	// Test is such as "[firefox] › cart.spec.ts:12 › total".
	Test     string       `json:"test"`
	State    record.State `json:"state"`
	Baseline string       `json:"baseline,omitempty"`
	Expected string       `json:"expected,omitempty"`
	Actual   string       `json:"actual,omitempty"`
	Previous string       `json:"previous,omitempty"`
	Diff     string       `json:"diff,omitempty"`
	// Causes are ids. Details are the same causes as this snapshot has them, with their regions.
	Causes  []string         `json:"causes"`
	Details []cause.Cause    `json:"details"`
	Marks   *pixeldiff.Marks `json:"marks,omitempty"`
	Change  *verdict.Change  `json:"change,omitempty"`
	// Masks are selectors that cover what moves on a page that does not hold still.
	Masks []string `json:"masks,omitempty"`
	// WithinBudget is set for drift that passed because the test allowed some pixels to differ.
	WithinBudget bool `json:"withinBudget,omitempty"`
	// Selector is a pattern that chooses this capture and no other, not even a later run's. It needs no quoting.
	Selector string `json:"selector"`
	// Exactly one of Refusal, Accepted and Copy says what `accept` would do, where there is a checkout.
	Refusal  string `json:"refusal,omitempty"`
	Accepted bool   `json:"accepted,omitempty"`
	Copy     *Copy  `json:"copy,omitempty"`
	// Source and Index lead to it in the request's records.
	Source int `json:"source"`
	Index  int `json:"index"`

	Stored *record.Snapshot `json:"-"`
	Owner  *observe.Test    `json:"-"`
	// Obstacle is the same for refusals with the same kind of reason.
	Obstacle string `json:"-"`
	// Target is the baseline's real path.
	Target string `json:"-"`
}

// Copy accepts a snapshot. Check both hashes just before writing, and keep the baseline's file mode.
type Copy struct {
	// From and To are real, absolute paths.
	From       string `json:"from"`
	FromSHA256 string `json:"fromSha256"`
	To         string `json:"to"`
	// ToSHA256 is left out where there is no baseline yet.
	ToSHA256 string `json:"toSha256,omitempty"`
}
