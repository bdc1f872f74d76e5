package review

import (
	"stepglass/core/render/digest"
	"stepglass/core/render/term"
	"stepglass/core/snapshot/accept"
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/outcome"
	"stepglass/core/snapshot/record"
	"stepglass/core/snapshot/unused"
)

// Request is a run's results, and what is wanted of them beside their outcome.
type Request struct {
	outcome.Results
	Known    disk.Known      `json:"known,omitempty"`
	Commands digest.Commands `json:"commands,omitempty"`
	// Terminal is what the texts are laid out for.
	Terminal term.Terminal `json:"terminal,omitempty"`
	// Choice asks which snapshots `accept` takes.
	Choice *accept.Choice `json:"choice,omitempty"`
	// List asks for every snapshot as text.
	List bool `json:"list,omitempty"`
	// Outline asks for the digest as data.
	Outline bool `json:"outline,omitempty"`
	// Unused asks for the baselines that no test uses.
	Unused bool `json:"unused,omitempty"`
	// SummaryBytes asks for Markdown to append to a step summary that has so many bytes.
	SummaryBytes *int `json:"summaryBytes,omitempty"`
	// Closing says that the one run in the request is ending, and asks what to store.
	Closing bool `json:"closing,omitempty"`
}

// Review has a field for each thing that was asked for.
type Review struct {
	Needs *disk.Needs `json:"needs,omitempty"`
	outcome.Outcome
	// Digest is the lines that close a run, or nothing.
	Digest string `json:"digest"`
	// Outline names no command.
	Outline *digest.Outline `json:"outline,omitempty"`
	// Recordings has those of failed attempts first, and of each attempt the video that shows the failure.
	Recordings []Recording `json:"recordings"`
	// Accept is the command to which selectors can be added. Program is its part before any --from.
	Accept  string `json:"accept"`
	Program string `json:"program"`
	// Set begins a selector for any set of the snapshots. After it and a colon comes one hex digit for each four
	// snapshots, whose lowest bit is the first of them.
	Set    string         `json:"set"`
	Chosen *accept.Chosen `json:"chosen,omitempty"`
	List   string         `json:"list,omitempty"`
	Unused *unused.Report `json:"unused,omitempty"`
	// Appendix goes with the unused baselines. It lists them, and the drift.
	Appendix string `json:"appendix,omitempty"`
	Markdown string `json:"markdown,omitempty"`
	// Revisions are the records to write again, and Objections are for the run's file.
	Revisions  []Revision         `json:"revisions,omitempty"`
	Objections []record.Objection `json:"objections,omitempty"`
}

// Revision is a record's snapshots once the other tests have had their say.
type Revision struct {
	// Source is an index into the request.
	Source    int               `json:"source"`
	Snapshots []record.Snapshot `json:"snapshots"`
}

// Recording is one video.
type Recording struct {
	// Source and Index lead to it in the request's records.
	Source int `json:"source"`
	Index  int `json:"index"`
	// Test is such as "[firefox] › cart.spec.ts:12 › total".
	Test string `json:"test"`
	// Note tells it from the test's other videos, such as "retry 1 · video 2".
	Note   string `json:"note,omitempty"`
	Failed bool   `json:"failed,omitempty"`
}
