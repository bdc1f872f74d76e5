// Package folders says what changed between two folders of images, such as the baselines before and after a pull request.
// An image that was both renamed and changed counts as one removed and one added.
package folders

import (
	"fmt"
	"slices"
	"strings"

	"stepglass/core/abi/fault"
	"stepglass/core/render/digest"
	"stepglass/core/render/text"
	"stepglass/core/snapshot/outcome"
	"stepglass/core/snapshot/record"
)

var (
	listingOrder = []State{Differs, Drifted, Added, Removed, Renamed, Unreadable}
	// statesInARun are those that have causes.
	statesInARun = map[State]record.State{Differs: record.Differs, Drifted: record.Drifted}
)

// Compare gives the same answer in whatever order the files were studied.
func Compare(request Request) (Comparison, error) {
	files := request.Files
	order := make([]int, len(files))
	for i := range files {
		order[i] = i
		if files[i].Expected == "" && files[i].Actual == "" {
			return Comparison{}, fault.New(fault.BadRequest, "the file %q has neither an expected nor an actual image", files[i].Name)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return strings.Compare(files[a].Name, files[b].Name) })
	partners, needsPixels := findRenames(files, order)
	if len(needsPixels) > 0 {
		return Comparison{NeedsPixels: needsPixels}, nil
	}

	c := Comparison{Unchanged: request.Equal, Warnings: request.Warnings}
	byState := map[State][]Snapshot{}
	for _, i := range order {
		file := &files[i]
		s := Snapshot{Name: file.Name, Expected: file.Expected, Actual: file.Actual, Problem: file.Problem, Note: file.Problem}
		partner, isRenamed := partners[i]
		switch {
		case isRenamed && file.Actual == "":
			continue
		case isRenamed:
			s.State, s.RenamedFrom, s.Expected = Renamed, files[partner].Name, files[partner].Expected
			s.Note = "was " + s.RenamedFrom
		case file.Actual == "":
			s.State = Removed
		case file.Problem != "":
			s.State = Unreadable
		case file.Expected == "":
			s.State = Added
		case file.Study.Change == nil:
			c.Unchanged++
			continue
		default:
			s.State, s.Details, s.Marks, s.Change = Drifted, file.Study.Causes, file.Study.Marks, file.Study.Change
			if file.Study.Fails {
				s.State = Differs
			}
		}
		byState[s.State] = append(byState[s.State], s)
	}
	for _, state := range listingOrder {
		c.Snapshots = append(c.Snapshots, byState[state]...)
	}
	c.Fails = len(c.Snapshots) > len(byState[Drifted])
	c.sumUp(&request, slices.Concat(tally(byState, c.Unchanged), mapNotes(files), c.Warnings))
	return c, nil
}

// sumUp groups the snapshots by cause as a run's are grouped, so that a cause has the same id and words in both.
func (c *Comparison) sumUp(request *Request, notes []string) {
	asInARun := make([]outcome.Snapshot, len(c.Snapshots))
	for i, s := range c.Snapshots {
		asInARun[i] = outcome.Snapshot{Name: s.Name, State: statesInARun[s.State], Details: s.Details}
	}
	grouped := outcome.Grouped(asInARun)
	c.Causes = grouped.Causes
	listed := make([]digest.File, len(c.Snapshots))
	for i := range c.Snapshots {
		s := &c.Snapshots[i]
		s.Causes, s.Details = grouped.Snapshots[i].Causes, grouped.Snapshots[i].Details
		listed[i] = digest.File{State: string(s.State), Name: s.Name, Remark: s.Note + strings.Join(s.Causes, " ")}
	}

	words := digest.OfFiles(&grouped, listed, notes)
	c.Outline = words.Outline()
	if request.SummaryBytes != nil {
		c.Markdown = words.Markdown(digest.Commands{}, *request.SummaryBytes)
	}
	if len(request.Review) > 0 && request.Commands.Stepglass != "" && len(c.Snapshots) > 0 {
		words.Offers = []digest.Offer{{Purpose: "review", Command: request.Commands.Line(request.Review...)}}
	}
	c.Digest = words.Text(request.Terminal)
}

// tally counts the images that have no cause, in one line or none.
func tally(byState map[State][]Snapshot, unchanged int) []string {
	if len(byState) == 0 {
		return []string{fmt.Sprintf("no image changed · %d unchanged", unchanged)}
	}
	var counts []string
	for _, state := range listingOrder {
		if count := len(byState[state]); count > 0 && statesInARun[state] == "" {
			counts = append(counts, fmt.Sprintf("%d %s", count, state))
		}
	}
	if len(counts) == 0 && unchanged == 0 {
		return nil
	}
	return []string{strings.Join(append(counts, fmt.Sprintf("%d unchanged", unchanged)), " · ")}
}

// mapNotes says each reason for which page maps were not used once.
func mapNotes(files []File) (notes []string) {
	counts := map[string]int{}
	for i := range files {
		for _, note := range files[i].Study.MapNotes {
			counts[note]++
		}
	}
	for note, count := range counts {
		notes = append(notes, note+", in "+text.Count(count, "snapshot"))
	}
	slices.Sort(notes)
	return notes
}
