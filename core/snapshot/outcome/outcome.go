package outcome

import (
	"cmp"
	"path"
	"slices"

	"stepglass/core/render/text"
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/record"
)

// Of settles all the results together. Its answer counts only if the disk has no needs afterwards.
func Of(results *Results, files *disk.Disk) Outcome {
	var homes []string
	if results.Checkout != nil {
		homes = findHomes(results, files)
		if files.Needs() != nil {
			return Outcome{}
		}
	}
	passes := newPassIndex()
	for i := range results.Runs {
		run := &results.Runs[i]
		for j := range run.Attempts {
			if a := &run.Attempts[j]; run.Compares(a) {
				passes.add(attempt{a, packageKey(&run.Package), run.ID})
			}
		}
		for _, o := range standing(run) {
			passes.objections[[3]string{packageKey(&run.Package), o.Baseline, o.BaselineSHA256}] = &o.Test
		}
	}
	var sightings []*sighting
	for i := range results.Sources {
		source := &results.Sources[i]
		for j, stored := range source.Record.Snapshots {
			s := &sighting{Snapshot: stored, test: &source.Record.Test, pkg: packageKey(source.Record.Package), folder: source.Folder, source: i, index: j}
			if source.Record.Run != nil {
				s.run = source.Record.Run.ID
			} else if homes != nil && s.pkg == "" {
				s.pkg = homes[i]
			}
			sightings = append(sightings, s)
		}
	}
	settled := settle(sightings, passes, files)
	slices.SortStableFunc(settled, func(a, b *sighting) int { return cmp.Or(a.test.Compare(b.test), cmp.Compare(a.pkg, b.pkg)) })

	var outcome Outcome
	waits := newWaits(results)
	for _, s := range settled {
		snapshot := s.shown()
		snapshot.refuse(storedRefusal(&s.Snapshot))
		if results.Checkout != nil {
			snapshot.refuse(waits.refusal(s))
			snapshot.place(results.Checkout, homes[s.source], s.folder, files)
		}
		outcome.Snapshots = append(outcome.Snapshots, snapshot)
	}
	if results.Checkout != nil {
		refuseRivals(outcome.Snapshots)
		for i, s := range settled {
			outcome.Snapshots[i].decide(homes[s.source], s.folder, files)
		}
		outcome.Warnings = commitWarnings(results)
	}
	outcome.Causes = groupByCause(outcome.Snapshots, results.Checkout != nil)
	return outcome
}

func packageKey(p *record.Package) string {
	if p == nil {
		return ""
	}
	return p.Path + "\x00" + p.Name
}

func (s *sighting) shown() Snapshot {
	return Snapshot{
		Name: s.Name, Test: s.test.Title(), State: s.State, Baseline: s.Baseline, Details: slices.Clone(s.Causes), Marks: s.Marks, Change: s.Change,
		Masks: s.Masks, WithinBudget: s.WithinBudget, Source: s.source, Index: s.index, Stored: &s.Snapshot, Owner: s.test,
		Selector: Selector(path.Base(s.Name), s.test.Project, s.test.Source(), s.Name, s.Baseline, s.BaselineSHA256, s.ActualSHA256, s.packageIdentity()),
	}
}

// packageIdentity leaves out the folder that stands in for a version 1 record's package, which differs between machines.
func (s *sighting) packageIdentity() string {
	if disk.IsAbsolute(s.pkg) {
		return ""
	}
	return s.pkg
}

// Label is its name and its test's title, on one printable line.
func (s *Snapshot) Label() string { return text.Printable(s.Name) + " · " + s.Test }

// IsFailing reports whether it differs from its baseline, steadily, and has not been accepted since.
func (s *Snapshot) IsFailing() bool {
	return (s.State == record.Differs || s.State == record.Contested) && !s.Accepted
}

// IsDrifting reports whether it is drift that no budget covers and that has not been accepted since.
func (s *Snapshot) IsDrifting() bool {
	return s.State == record.Drifted && !s.WithinBudget && !s.Accepted
}

func commitWarnings(results *Results) (warnings []string) {
	short := func(commit string) string { return text.Printable(commit[:min(len(commit), 10)]) }
	here := results.Checkout.Commit
	for _, source := range results.Sources {
		if run := source.Record.Run; run != nil && run.Commit != "" && here != "" && run.Commit != here {
			warning := "these results come from commit " + short(run.Commit) + ", and this checkout is at " + short(here)
			if !slices.Contains(warnings, warning) {
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}
