// Package review decides what `accept`, `show` and GitHub's step summary say and do with run records.
package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"stepglass/core/render/term"
	"stepglass/core/render/text"
	"stepglass/core/snapshot"
	"stepglass/core/snapshot/record"
)

type item struct {
	Entry
	snapshot      *record.Snapshot
	test          *record.Test
	title, target string
}

// List groups the snapshots that the patterns choose.
func List(request ListRequest) (Listing, error) {
	listing := Listing{Command: request.Accept.Line(), Program: snapshot.AcceptCommand{Stepglass: request.Accept.Stepglass}.Line()}
	for i := range request.Sources {
		listing.Tests = append(listing.Tests, testTitle(&request.Sources[i].Record.Test))
	}
	listing.Recordings = listRecordings(request.Sources)
	groups := groupItems(gather(request.Sources))
	acceptable := slices.DeleteFunc(slices.Concat(groups...), func(it *item) bool { return it.Refusal != "" })
	listing.Selector = jointSelector(acceptable)

	choice := newChoice(request.Patterns)
	for _, items := range groups {
		group := Group{Title: groupTitle(items[0]), Selector: jointSelector(items)}
		for _, it := range items {
			if choice.takes(it, group.Selector, listing.Selector) {
				group.Entries = append(group.Entries, it.Entry)
			}
		}
		if group.Entries != nil {
			listing.Groups = append(listing.Groups, group)
		}
	}
	listing.Unmatched = slices.DeleteFunc(slices.Clone(request.Patterns), func(pattern string) bool { return choice.used[pattern] })
	if request.Terminal != nil {
		listing.Text = listText(listing.Groups, request)
	}
	return listing, nil
}

func testTitle(test *record.Test) string {
	parts := append([]string{test.File + ":" + strconv.Itoa(test.Line)}, test.Titles...)
	if test.Project != "" {
		parts = slices.Insert(parts, 0, "["+test.Project+"]")
	}
	return text.Printable(strings.Join(parts, " › "))
}

func compareTests(a, b *record.Test) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), slices.Compare(a.Titles, b.Titles), cmp.Compare(a.Project, b.Project))
}

func listRecordings(sources []Source) []RecordingEntry {
	var failed, others []RecordingEntry
	for i := range sources {
		seen := map[int]int{}
		for j, recording := range sources[i].Record.Recordings {
			var notes []string
			if recording.Retry > 0 {
				notes = append(notes, "retry "+strconv.Itoa(recording.Retry))
			}
			if seen[recording.Retry]++; seen[recording.Retry] > 1 {
				notes = append(notes, "video "+strconv.Itoa(seen[recording.Retry]))
			}
			entry := RecordingEntry{i, j, strings.Join(notes, " · "), recording.Status != "passed" && recording.Status != "skipped"}
			if entry.Failed {
				failed = append(failed, entry)
			} else {
				others = append(others, entry)
			}
		}
	}
	byTest := func(a, b RecordingEntry) int {
		return compareTests(&sources[a.Source].Record.Test, &sources[b.Source].Record.Test)
	}
	slices.SortStableFunc(failed, byTest)
	slices.SortStableFunc(others, byTest)
	return append(failed, others...)
}

// gather puts the snapshots in the order of their tests, and gives each its refusal.
func gather(sources []Source) (items []*item) {
	for i := range sources {
		source := &sources[i]
		test, title := &source.Record.Test, testTitle(&source.Record.Test)
		for j := range source.Record.Snapshots {
			s := &source.Record.Snapshots[j]
			it := &item{snapshot: s, test: test, title: title, target: s.Baseline}
			if j < len(source.Targets) {
				it.target = cmp.Or(source.Targets[j], s.Baseline)
			}
			it.Entry = Entry{
				Source: i, Snapshot: j, Label: text.Printable(s.Name) + " · " + title, Refusal: refusal(s),
				Selector: selector(path.Base(s.Name), test.ID, s.Name, s.Baseline, s.ActualSHA256),
			}
			items = append(items, it)
		}
	}
	slices.SortStableFunc(items, func(a, b *item) int {
		return compareTests(a.test, b.test)
	})
	refuseRivals(items)
	return items
}

func groupItems(items []*item) [][]*item {
	var compared, fresh []*item
	var rest [][]*item
	for _, it := range items {
		switch {
		case it.Refusal != "":
			rest = append(rest, []*item{it})
		case it.snapshot.State == record.New:
			fresh = append(fresh, it)
		default:
			compared = append(compared, it)
		}
	}
	groups := snapshot.GroupByChange(compared, func(it *item) *snapshot.Finding { return &it.snapshot.Finding })
	// New baselines have no change in common, so seeing one says nothing about the next.
	for _, it := range fresh {
		groups = append(groups, []*item{it})
	}
	return append(groups, rest...)
}

func groupTitle(it *item) string {
	switch s := it.snapshot; {
	case s.Change != nil:
		return text.Printable(s.Change.Verdict.Text)
	case s.State == record.New:
		return "no baseline yet"
	case s.Marks != nil:
		return fmt.Sprintf("%d px different", s.Marks.Different)
	}
	return "not compared"
}

func listText(groups []Group, request ListRequest) string {
	page := term.NewPage(*request.Terminal, 0)
	acceptable := 0
	for _, group := range groups {
		if refusal := group.Entries[0].Refusal; refusal != "" {
			page.Line(term.Red, "cannot be accepted: "+refusal)
		} else if acceptable += len(group.Entries); len(group.Entries) > 1 {
			page.Line(term.Yellow, fmt.Sprintf("the same change in %d snapshots · %s", len(group.Entries), group.Title))
		} else {
			page.Line(term.Yellow, group.Title)
		}
		for _, entry := range group.Entries {
			page.Line(term.Plain, "  "+entry.Label)
		}
	}
	if acceptable > 0 {
		page.Line(term.Plain, "")
		page.Line(term.Plain, "Nothing was changed. Give a part of a name or title, or accept "+
			text.Count(acceptable, "snapshot")+" with: "+request.Accept.Line("--all"))
	}
	return page.String()
}
