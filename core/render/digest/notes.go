package digest

import (
	"slices"

	"stepglass/core/render/text"
	"stepglass/core/snapshot/outcome"
	"stepglass/core/snapshot/record"
)

const listedObstacles = 2

func (d *Digest) addNotes(o *outcome.Outcome, commands Commands) {
	note := func(snapshots []*outcome.Snapshot, one, several, more string) {
		if len(snapshots) > 0 {
			d.Notes = append(d.Notes, agreeing(len(snapshots), one, several)+more)
		}
	}
	inState := func(state record.State) []*outcome.Snapshot {
		return where(o, func(s *outcome.Snapshot) bool { return s.State == state })
	}
	masks := func(snapshots []*outcome.Snapshot) string {
		for _, s := range snapshots {
			if len(s.Masks) > 0 {
				return " · " + text.Printable(s.Name+" would settle with "+Mask(commands.Locator, s.Masks))
			}
		}
		return ""
	}
	note(inState(record.PassedOnRetry), "passed on retry", "passed on retry", "")
	note(inState(record.Unstable), "never held still", "never held still", masks(inState(record.Unstable)))
	note(inState(record.Varied), "differed between attempts", "differed between attempts", masks(inState(record.Varied)))
	note(inState(record.Contested), "differs from a baseline that another passed with", "differ from baselines that others passed with", "")
	note(where(o, func(s *outcome.Snapshot) bool { return s.WithinBudget && !s.Accepted }),
		"changed within its pixel budget", "changed within their pixel budgets", "")
	add := ""
	for _, s := range inState(record.New) {
		if commands.Stepglass != "" && s.Copy != nil {
			add = " · add with: " + commands.Line("accept")
		} else if commands.Stepglass != "" && s.Accepted && add == "" {
			add = " · add to another checkout with: " + commands.Line("accept")
		}
	}
	note(inState(record.New), "had no baseline", "had no baseline", add)
	note(where(o, func(s *outcome.Snapshot) bool { return s.Accepted && s.State != record.New }), "is already accepted", "are already accepted", "")

	blocked := where(o, func(s *outcome.Snapshot) bool {
		return s.Refusal != "" && !s.WithinBudget && slices.Contains([]record.State{record.Differs, record.New, record.Drifted, record.Unreadable}, s.State)
	})
	for range listedObstacles {
		if len(blocked) > 0 {
			first := blocked[0]
			alike := slices.DeleteFunc(slices.Clone(blocked), func(s *outcome.Snapshot) bool { return s.Obstacle != first.Obstacle })
			blocked = slices.DeleteFunc(blocked, func(s *outcome.Snapshot) bool { return s.Obstacle == first.Obstacle })
			note(alike, "cannot be accepted", "cannot be accepted, such as "+text.Printable(first.Name), ": "+first.Refusal)
		}
	}
	note(blocked, "cannot be accepted for another reason", "cannot be accepted for other reasons", "")
	d.Notes = append(d.Notes, o.Warnings...)
}
