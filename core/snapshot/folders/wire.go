package folders

import (
	"stepglass/core/cause"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/verdict"
	"stepglass/core/render/digest"
	"stepglass/core/render/term"
	"stepglass/core/snapshot/outcome"
)

// StudyRequest has the settings for one file.
type StudyRequest struct {
	pixeldiff.Options
	// Pixels asks for the hash of a lone image's pixels, which takes a decoding.
	Pixels bool `json:"pixels,omitempty"`
}

// Study is what one file's images show. It is empty for a pair with equal pixels.
type Study struct {
	Marks  *pixeldiff.Marks `json:"marks,omitempty"`
	Change *verdict.Change  `json:"change,omitempty"`
	cause.Findings
	// Fails is set where a pixel is past the threshold, or the sizes differ.
	Fails bool `json:"fails,omitempty"`
	// FileHash is a lone image's, without its page map. PixelHash is given when it is asked for.
	FileHash  string `json:"fileHash,omitempty"`
	PixelHash string `json:"pixelHash,omitempty"`
}

// Request is two folders, with what `studyFile` found in them.
type Request struct {
	// Files are the images whose bytes differ, or that only one folder has, in any order.
	Files []File `json:"files"`
	// Equal counts the other images.
	Equal int `json:"equal,omitempty"`
	// Warnings are the host's, about the folders as a whole.
	Warnings []string        `json:"warnings,omitempty"`
	Terminal term.Terminal   `json:"terminal,omitempty"`
	Commands digest.Commands `json:"commands,omitempty"`
	// Review are the arguments of the stepglass command that writes a page of this comparison, if it is to be offered.
	Review []string `json:"review,omitempty"`
	// SummaryBytes asks for Markdown to append to a step summary that has so many bytes.
	SummaryBytes *int `json:"summaryBytes,omitempty"`
}

// File is one name in the two folders.
type File struct {
	// Name is relative to either folder, with forward slashes.
	Name string `json:"name"`
	// Expected and Actual say where the two images are, in words for the user. One that does not exist is left out.
	Expected string `json:"expected,omitempty"`
	Actual   string `json:"actual,omitempty"`
	Study    Study  `json:"study,omitempty"`
	// Problem is why there is no study: the message of `studyFile`'s error, or the host's own.
	Problem string `json:"problem,omitempty"`
}

// State is what became of an image between the two folders.
type State string

const (
	// Differs means that a pixel is past the threshold, or that the sizes differ.
	Differs State = "differs"
	// Drifted means that pixels changed, but none past the threshold.
	Drifted State = "drifted"
	// Added is an image that only the second folder has.
	Added State = "added"
	// Removed is an image that only the first folder has.
	Removed State = "removed"
	// Renamed is an image that has the same pixels under another name.
	Renamed State = "renamed"
	// Unreadable is a file whose bytes changed, and that could not be compared.
	Unreadable State = "unreadable"
)

// Comparison is what lies between two folders.
type Comparison struct {
	// NeedsPixels are indexes of files to study again with `pixels`, before calling again. An answer that has any says nothing else.
	NeedsPixels []int `json:"needsPixels,omitempty"`
	// Causes has the commonest first.
	Causes []outcome.Group `json:"causes"`
	// Snapshots are in the order of their states, as those are listed, and then of their names.
	Snapshots []Snapshot `json:"snapshots"`
	// Unchanged counts the images with equal pixels.
	Unchanged int      `json:"unchanged"`
	Warnings  []string `json:"warnings"`
	// Fails is set if any snapshot did more than drift.
	Fails bool `json:"fails"`
	// Digest names each snapshot, and then sums them up.
	Digest   string         `json:"digest"`
	Outline  digest.Outline `json:"outline"`
	Markdown string         `json:"markdown,omitempty"`
}

// Snapshot is one image that is not the same in both folders.
type Snapshot struct {
	Name  string `json:"name"`
	State State  `json:"state"`
	// RenamedFrom is its name in the first folder, where that is another.
	RenamedFrom string `json:"renamedFrom,omitempty"`
	Expected    string `json:"expected,omitempty"`
	Actual      string `json:"actual,omitempty"`
	// Causes are ids. Details are the same causes as this snapshot has them, with their regions.
	Causes  []string         `json:"causes"`
	Details []cause.Cause    `json:"details"`
	Marks   *pixeldiff.Marks `json:"marks,omitempty"`
	Change  *verdict.Change  `json:"change,omitempty"`
	// Problem says why it could not be read. A removed image can have one too.
	Problem string `json:"problem,omitempty"`
	// Note goes beside its name: the problem, or its old name.
	Note string `json:"note,omitempty"`
}
