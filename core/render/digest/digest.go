// Package digest sums a run up by cause, the same for the terminal, `status`, GitHub's step summary and the review page.
package digest

import (
	"fmt"
	"slices"

	"stepglass/core/render/text"
	"stepglass/core/snapshot/outcome"
	"stepglass/core/snapshot/record"
)

// Digest is the words, before they are laid out.
type Digest struct {
	// Files are named one by one where no run has printed them.
	Files    []File
	Sections []Section
	// Notes count the snapshots that no section has, and those that cannot be accepted.
	Notes  []string
	Offers []Offer
}

// Section is a headline over its causes, the commonest first.
type Section struct {
	Headline string
	Rows     []Row
}

// Row is one cause.
type Row struct {
	ID, Text string
	// Count is the section's snapshots that have it. Alone is how many `accept --cause` would take.
	Count, Alone int
	// Members are the section's snapshots that have it.
	Members []*outcome.Snapshot
}

// Offer is a command with what it is for.
type Offer struct{ Purpose, Command string }

// Of is empty for a run with nothing to say.
func Of(o *outcome.Outcome, commands Commands) (d Digest) {
	failing := where(o, (*outcome.Snapshot).IsFailing)
	drifting := where(o, (*outcome.Snapshot).IsDrifting)
	d.addSection(o, failing, agreeing(len(failing), "differs", "differ"))
	d.addSection(o, drifting, text.Count(len(drifting), "snapshot")+" passed, but changed")
	d.addNotes(o, commands)

	if commands.Stepglass != "" && slices.ContainsFunc(o.Snapshots, needsReview) {
		d.Offers = append(d.Offers, Offer{"review", commands.Line("show", "--serve")})
		if best := bestCause(d.Sections); best != nil {
			purpose := fmt.Sprintf("accept the %d that have only %s", best.Alone, best.ID)
			if best.Alone == 1 {
				purpose = "accept the 1 that has only " + best.ID
			}
			d.Offers = append(d.Offers, Offer{purpose, commands.Line("accept", "--cause", best.ID)})
		} else if slices.ContainsFunc(failing, func(s *outcome.Snapshot) bool { return s.Copy != nil }) {
			d.Offers = append(d.Offers, Offer{"accept, cause by cause", commands.Line("accept")})
		}
	}
	if commands.Runner != "" && len(failing) > 0 {
		d.Offers = append(d.Offers, Offer{"or run again and accept everything", commands.line(commands.Runner, commands.Update...)})
	}
	return d
}

func needsReview(s outcome.Snapshot) bool {
	return s.State != record.Superseded && !s.Accepted && !s.WithinBudget
}

func where(o *outcome.Outcome, fits func(*outcome.Snapshot) bool) (found []*outcome.Snapshot) {
	for i := range o.Snapshots {
		if fits(&o.Snapshots[i]) {
			found = append(found, &o.Snapshots[i])
		}
	}
	return found
}

func agreeing(count int, one, several string) string {
	if count == 1 {
		return "1 snapshot " + one
	}
	return fmt.Sprintf("%d snapshots %s", count, several)
}

func (d *Digest) addSection(o *outcome.Outcome, snapshots []*outcome.Snapshot, headline string) {
	if len(snapshots) == 0 {
		return
	}
	members, unexplained := map[string][]*outcome.Snapshot{}, 0
	for _, s := range snapshots {
		for _, id := range s.Causes {
			members[id] = append(members[id], s)
		}
		if len(s.Causes) == 0 {
			unexplained++
		}
	}
	section := Section{Headline: headline}
	for _, group := range o.Causes {
		if own := members[group.ID]; len(own) > 0 {
			section.Rows = append(section.Rows, Row{text.Printable(group.ID), text.Printable(group.Text), len(own), group.Alone, own})
		}
	}
	if len(section.Rows) > 0 {
		section.Headline += ", by " + text.Count(len(section.Rows), "cause")
	}
	if unexplained > 0 {
		section.Headline += fmt.Sprintf(" · %d could not be compared", unexplained)
	}
	d.Sections = append(d.Sections, section)
}

// bestCause is the one that clears the most snapshots of the first section that has any to clear.
func bestCause(sections []Section) (best *Row) {
	for i := 0; i < len(sections) && best == nil; i++ {
		for _, row := range sections[i].listed(rowLimits[min(i, 1)]) {
			if row.Alone > 0 && (best == nil || row.Alone > best.Alone) {
				best = &row
			}
		}
	}
	return best
}

// Remark says how far a cause alone gets the user, where that is not plain from its count.
func (r Row) Remark() string {
	switch {
	case r.Alone == 0 || r.Alone >= r.Count:
		return ""
	case r.Alone == 1:
		return " · 1 has nothing else"
	}
	return fmt.Sprintf(" · %d have nothing else", r.Alone)
}
