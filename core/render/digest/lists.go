package digest

import (
	"strings"

	"stepglass/core/render/term"
	"stepglass/core/render/text"
	"stepglass/core/snapshot/outcome"
	"stepglass/core/snapshot/record"
	"stepglass/core/snapshot/unused"
)

// List names every snapshot under what `accept` would do with it, or under its causes if it would take it.
func List(o *outcome.Outcome, commands Commands, terminal term.Terminal) string {
	var headings []string
	members := map[string][]*outcome.Snapshot{}
	offered := where(o, func(s *outcome.Snapshot) bool { return s.Copy != nil })
	for _, s := range append(offered, where(o, func(s *outcome.Snapshot) bool { return s.Copy == nil })...) {
		heading := headingOf(s)
		if members[heading] == nil {
			headings = append(headings, heading)
		}
		members[heading] = append(members[heading], s)
	}
	page := term.NewPage(terminal, 0)
	for _, heading := range headings {
		style := term.Yellow
		if members[heading][0].Refusal != "" {
			style = term.Red
		}
		for line := range strings.Lines(heading) {
			page.Line(style, strings.TrimSuffix(line, "\n"))
		}
		for _, s := range members[heading] {
			page.Line(term.Plain, "  "+s.Label())
		}
	}
	if count := len(where(o, func(s *outcome.Snapshot) bool { return s.Copy != nil && s.State != record.Drifted })); count > 0 {
		page.Line(term.Plain, "")
		page.Line(term.Plain, "Nothing was changed. Give a part of a name or title, or --cause with an id, or accept "+
			text.Count(count, "snapshot")+" with: "+commands.Line("accept", "--all"))
	}
	return page.String()
}

func headingOf(s *outcome.Snapshot) string {
	var lines []string
	switch {
	case s.Refusal != "":
		return "cannot be accepted: " + s.Refusal
	case s.Accepted:
		return "already accepted"
	case s.State == record.New:
		return "no baseline yet"
	case s.State == record.Drifted:
		lines = append(lines, "passed, but changed")
	case len(s.Details) == 0:
		return "not compared"
	}
	for _, c := range s.Details {
		lines = append(lines, text.Printable(c.ID+"  "+c.Edit))
	}
	return strings.Join(lines, "\n")
}

// Appendix is what `status` lists after the digest: the drift, and the baselines that no test uses.
func Appendix(o *outcome.Outcome, report *unused.Report, commands Commands, terminal term.Terminal) string {
	page := term.NewPage(terminal, 2)
	for _, budgeted := range []bool{false, true} {
		drifted := where(o, func(s *outcome.Snapshot) bool {
			return s.State == record.Drifted && !s.Accepted && s.WithinBudget == budgeted
		})
		if len(drifted) > 0 {
			page.Line(term.Yellow, map[bool]string{false: "passed, but changed:", true: "changed within a pixel budget:"}[budgeted])
		}
		for _, s := range drifted {
			page.Line(term.Plain, "  "+s.Label()+" · "+strings.Join(s.Causes, " "))
		}
	}
	if len(report.Baselines) > 0 {
		page.Line(term.Yellow, text.Count(len(report.Baselines), "unused baseline")+" · remove with: "+commands.Line("prune"))
	}
	for _, baseline := range report.Baselines {
		if baseline.RenamedTo != "" {
			baseline.Path += " · renamed to " + baseline.RenamedTo
		}
		page.Line(term.Plain, "  "+baseline.Path)
	}
	if report.Spared > 0 {
		page.Phrases(term.Dim, text.Count(report.Spared, "baseline")+" went unused, but may be needed by a test that was skipped, failed or left out")
	}
	if report.Refusal != "" {
		page.Phrases(term.Dim, "unused baselines are not known · "+report.Refusal)
	}
	return page.String()
}
