// Package review answers every command, and the end of a run, from one outcome, so that none can disagree with another.
package review

import (
	"stepglass/core/abi/fault"
	"stepglass/core/render/digest"
	"stepglass/core/snapshot/accept"
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/outcome"
	"stepglass/core/snapshot/unused"
)

// Of takes the contents that it has asked for.
func Of(request Request, inputs [][]byte) (review Review, err error) {
	files, err := disk.New(request.Known, inputs)
	switch {
	case err != nil:
		return review, err
	case request.Unused && request.Checkout == nil:
		return review, fault.New(fault.BadRequest, "unused baselines need a checkout")
	case request.Closing && len(request.Runs) != 1:
		return review, fault.New(fault.BadRequest, "closing takes 1 run, got %d", len(request.Runs))
	}
	review.Outcome = outcome.Of(&request.Results, files)
	if request.Unused {
		review.Unused = new(unused.Find(&request.Results, review.Snapshots, files))
	}
	if files.Needs() != nil {
		return Review{Needs: files.Needs()}, nil
	}

	commands := request.Commands
	words := digest.Of(&review.Outcome, commands)
	review.Digest = words.Text(request.Terminal)
	review.Recordings = listRecordings(request.Sources)
	review.Accept, review.Program = commands.Line("accept"), digest.Commands{Stepglass: commands.Stepglass}.Line("accept")
	review.Set = accept.SetSelector(review.Snapshots)
	if request.Choice != nil {
		review.Chosen = new(accept.Choose(*request.Choice, review.Snapshots))
	}
	if request.Outline {
		review.Outline = new(digest.Of(&review.Outcome, digest.Commands{Locator: commands.Locator}).Outline())
	}
	if request.List {
		review.List = digest.List(&review.Outcome, commands, request.Terminal)
	}
	if request.Unused {
		review.Appendix = digest.Appendix(&review.Outcome, review.Unused, commands, request.Terminal)
	}
	if request.SummaryBytes != nil {
		review.Markdown = words.Markdown(commands, *request.SummaryBytes)
	}
	if request.Closing {
		review.Revisions, review.Objections = revisions(request.Sources, review.Snapshots), outcome.Objections(&review.Outcome, &request.Runs[0])
	}
	return review, nil
}

// revisions bring the stored states in line with the outcome, for other tools that read the records.
// Of a snapshot that several repeats saw, one record keeps it.
func revisions(sources []outcome.Source, snapshots []outcome.Snapshot) (changed []Revision) {
	settled := make([]Revision, len(sources))
	differs := make([]bool, len(sources))
	for _, s := range snapshots {
		before := &sources[s.Source].Record.Snapshots[s.Index]
		differs[s.Source] = differs[s.Source] || before.State != s.State || before.ContestedBy != s.Stored.ContestedBy
		settled[s.Source].Snapshots = append(settled[s.Source].Snapshots, *s.Stored)
	}
	for i := range sources {
		settled[i].Source = i
		if differs[i] || len(settled[i].Snapshots) != len(sources[i].Record.Snapshots) {
			changed = append(changed, settled[i])
		}
	}
	return changed
}
