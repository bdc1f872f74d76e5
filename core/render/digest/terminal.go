package digest

import (
	"fmt"
	"strconv"

	"stepglass/core/render/term"
	"stepglass/core/render/text"
	"stepglass/core/snapshot/outcome"
)

// rowLimits keep the first section and the second, with the usual notes and the offers, on a screen of 24 lines.
var rowLimits = [2]int{9, 3}

func (s Section) listed(limit int) []Row {
	if len(s.Rows) > limit {
		return s.Rows[:limit-1]
	}
	return s.Rows
}

// leftOut counts the rows after the listed ones, and the snapshots that have them.
func (s Section) leftOut(listed int) string {
	touched := map[*outcome.Snapshot]bool{}
	for _, row := range s.Rows[listed:] {
		for _, member := range row.Members {
			touched[member] = true
		}
	}
	return "and " + text.Count(len(s.Rows)-listed, "more cause") + ", in " + text.Count(len(touched), "snapshot")
}

// Text lays the digest out for a terminal. A cause is cut to one line; a command is never cut or broken.
func (d Digest) Text(terminal term.Terminal) string {
	page := term.NewPage(terminal, 2)
	d.writeFiles(page)
	for i, section := range d.Sections {
		page.Phrases(term.Yellow, section.Headline)
		rows := section.listed(rowLimits[min(i, 1)])
		idWidth, countWidth := 0, 0
		for _, row := range rows {
			idWidth, countWidth = max(idWidth, len(row.ID)), max(countWidth, len(strconv.Itoa(row.Count)))
		}
		for _, row := range rows {
			start := fmt.Sprintf("  %-*s  %*d  ", idWidth, row.ID, countWidth, row.Count)
			room := 160
			if terminal.Columns > 0 {
				room = max(20, terminal.Columns-3-len(start)-text.Columns(row.Remark()))
			}
			page.Line(term.Plain, start+text.Cut(row.Text, room)+row.Remark())
		}
		if len(rows) < len(section.Rows) {
			page.Line(term.Plain, "  "+section.leftOut(len(rows)))
		}
	}
	for _, note := range d.Notes {
		page.Phrases(term.Yellow, note)
	}
	for _, offer := range d.Offers {
		page.Line(term.Plain, offer.Purpose+": "+offer.Command)
	}
	return page.String()
}
