package observe

import (
	"stepglass/core/cause"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/verdict"
)

// Test says which test something is about.
type Test struct {
	// ID is the runner's. It differs by project and repeat, and not by retry.
	ID string `json:"id"`
	// Project is the name of the runner's configuration, such as "firefox".
	Project string `json:"project,omitempty"`
	// File is relative to the package, with forward slashes. A new baseline gets a new folder only where this file exists.
	File string `json:"file"`
	// Spec is the file that the runner loaded, where that is not the one that declares the test.
	Spec string `json:"spec,omitempty"`
	Line int    `json:"line"`
	// Titles are those of its groups, then its own.
	Titles []string `json:"titles"`
	// Key tells it from the other tests of its file where its titles cannot, since a secret in them was masked.
	Key string `json:"key,omitempty"`
	// Repeat counts from 0 where a run repeats each test.
	Repeat int `json:"repeat,omitempty"`
}

// Ending is how an attempt ended.
type Ending string

const (
	// Passed means that every assertion held in the end.
	Passed Ending = "passed"
	// Skipped means that the test did not run, or skipped itself part-way.
	Skipped Ending = "skipped"
	// Failed means that the test did not end as it was expected to.
	Failed Ending = "failed"
	// FailedAsExpected is a test that is marked as a known failure.
	FailedAsExpected Ending = "failed-as-expected"
)

// Attempt is one go at a test.
type Attempt struct {
	Test Test `json:"test"`
	// StartTime is in milliseconds since 1970.
	StartTime float64 `json:"startTime"`
	Ending    Ending  `json:"ending"`
	// Platform is such as "linux", "darwin" or "win32", if known.
	Platform string `json:"platform,omitempty"`
	// RanToEnd is set for a failed attempt that no failure stopped.
	RanToEnd bool `json:"ranToEnd,omitempty"`
	// SkippedPart is set where the test passed over a step, or over its own rest.
	SkippedPart bool `json:"skippedPart,omitempty"`
	// Observed says that every comparison was seen, with its baseline. Otherwise they were inferred.
	Observed bool `json:"observed,omitempty"`
	// Passes are the comparisons that held.
	Passes []Pass `json:"passes,omitempty"`
	// Touched are the other baselines that it asked for, relative to the package.
	Touched []string `json:"touched,omitempty"`
	// Observations are the comparisons that did not simply pass. A run's file leaves them to the records.
	Observations []Observation `json:"observations,omitempty"`
}

// Pass is a comparison that held, with as much as is known of it.
type Pass struct {
	// Baseline is relative to the package.
	Baseline string `json:"baseline,omitempty"`
	// Name is the snapshot's, as the test spells it.
	Name      string `json:"name,omitempty"`
	Assertion string `json:"assertion,omitempty"`
	// Changed is set where the capture's pixels are not the baseline's.
	Changed bool `json:"changed,omitempty"`
}

// Result is how one comparison came out.
type Result string

const (
	// Differs means that the capture does not match its baseline.
	Differs Result = "differs"
	// Missing means that there was no baseline.
	Missing Result = "missing"
	// Unstable means that the page never held still. The diff compares the previous capture with the actual one.
	Unstable Result = "unstable"
	// Tolerated means that it passed, though the capture's pixels are not the baseline's.
	Tolerated Result = "tolerated"
)

// Observation is one comparison that did not simply pass.
type Observation struct {
	// Name is such as "checkout/price.png".
	Name   string `json:"name"`
	Result Result `json:"result"`
	// Overtaken is set where the test went on as if it had not failed: it caught the failure, or tried again.
	Overtaken bool `json:"overtaken,omitempty"`
	// Witness is set for a capture that only has to agree with the next observation of the same baseline.
	Witness bool `json:"witness,omitempty"`
	// Assertion is any text that tells this comparison from the test's others, the same in every attempt.
	Assertion string `json:"assertion,omitempty"`
	// Threshold is how far two colours could be apart: 0 to 1, by default 0.2.
	Threshold *float64 `json:"threshold,omitempty"`
	// Budgeted is set where the test allowed some number or share of pixels to differ.
	Budgeted bool `json:"budgeted,omitempty"`
	// FilesReused is set where a later comparison wrote its images over this one's, perhaps before they were read.
	FilesReused bool  `json:"filesReused,omitempty"`
	Reach       Reach `json:"reach,omitempty"`
	Files
	Finding
}

// Reach says who else could be using a baseline. It stands in for their passes where those were not observed.
type Reach struct {
	// Name is the snapshot's, as the test spells it, if known.
	Name string `json:"name,omitempty"`
	// Projects are the other projects in which the same name means the same file.
	Projects []string `json:"projects,omitempty"`
	// Tests, Files and Platforms are set where the same name means the same file in other tests, files and systems.
	Tests     bool `json:"tests,omitempty"`
	Files     bool `json:"files,omitempty"`
	Platforms bool `json:"platforms,omitempty"`
}

// Files says where a comparison's images are. Paths have forward slashes; one that is not known is left out.
// A snapshot can be accepted only with Baseline, Actual and ActualSHA256, and BaselineSHA256 unless it is new.
type Files struct {
	// Baseline is relative to the package.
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

// Finding is what a comparison's images show.
type Finding struct {
	// Marks are missing where there is no diff and none can be made.
	Marks *pixeldiff.Marks `json:"marks,omitempty"`
	// Change and Causes are missing where the expected or the actual image cannot be read.
	Change *verdict.Change `json:"change,omitempty"`
	Causes []cause.Cause   `json:"causes,omitempty"`
	// Masks are selectors that cover what moves on a page that does not hold still.
	Masks []string `json:"masks,omitempty"`
	// BaselineProblem and ActualProblem say why that image could not be read, such as "is cut short".
	BaselineProblem string `json:"baselineProblem,omitempty"`
	ActualProblem   string `json:"actualProblem,omitempty"`
}

// Project is where one of the runner's configurations keeps its baselines.
type Project struct {
	Name string `json:"name"`
	// TestDir is relative to the package.
	TestDir string `json:"testDir"`
	// IgnoresSnapshots is set where its snapshot assertions pass without comparing.
	IgnoresSnapshots bool `json:"ignoresSnapshots,omitempty"`
	// Patterns are relative to the package, and left out if unknown. In them stand {arg} for a snapshot's name, {ext},
	// {projectName}, {platform}, {snapshotSuffix}, {testName}, {testFileDir}, {testFileName}, {testFileBaseName} and
	// {testFilePath}. A sign after the brace, as in {-projectName}, is written only before a value that is not empty.
	Patterns []string `json:"patterns,omitempty"`
}
