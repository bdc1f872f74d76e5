package outcome

import (
	"slices"

	"stepglass/core/abi/fault"
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/observe"
	"stepglass/core/snapshot/record"
)

var states = map[observe.Result]record.State{
	observe.Differs: record.Differs, observe.Missing: record.New, observe.Unstable: record.Unstable, observe.Tolerated: record.Drifted,
}

// Record settles one test's snapshots over its attempts so far. It takes the contents that it has asked for.
func Record(request RecordRequest, inputs [][]byte) (Recorded, error) {
	files, err := disk.New(request.Known, inputs)
	if err != nil {
		return Recorded{}, err
	}
	if len(request.Attempts) == 0 {
		return Recorded{}, fault.New(fault.BadRequest, "a record needs at least one attempt")
	}
	var sightings []*sighting
	passes := newPassIndex()
	for i := range request.Attempts {
		a := &request.Attempts[i]
		passes.add(attempt{Attempt: a})
		for j := range a.Observations {
			o := &a.Observations[j]
			if states[o.Result] == "" {
				return Recorded{}, fault.New(fault.BadRequest, "%q is not a result that an observation can have", o.Result)
			}
			if a.Ending != observe.FailedAsExpected && (o.Result != observe.Tolerated || o.IsDrift() && !o.Overtaken) {
				sightings = append(sightings, &sighting{Snapshot: snapshotOf(a, j), test: &a.Test, folder: request.Folder})
			}
		}
	}
	built := record.Record{
		Header: record.RecordHeader, Test: request.Attempts[len(request.Attempts)-1].Test, Run: request.Run, Package: request.Package,
		Provisional: request.Provisional, Recordings: request.Recordings,
	}
	for _, s := range settle(sightings, passes, files) {
		built.Snapshots = append(built.Snapshots, s.Snapshot)
	}
	if files.Needs() != nil || len(built.Snapshots)+len(built.Recordings) == 0 {
		return Recorded{Needs: files.Needs()}, nil
	}
	return Recorded{Record: &built}, nil
}

func snapshotOf(a *observe.Attempt, index int) record.Snapshot {
	o := &a.Observations[index]
	s := record.Snapshot{
		Name: o.Name, State: states[o.Result], Files: o.Files, Finding: o.Finding, WithinBudget: o.SpentBudget(),
		StartTime: a.StartTime, Platform: a.Platform, Assertion: o.Assertion, Threshold: o.Threshold, Reach: &o.Reach,
	}
	// If the two differ, this one's image was read in time.
	overwritten := o.FilesReused && slices.ContainsFunc(a.Observations[index+1:], func(later observe.Observation) bool {
		return later.Name == o.Name && later.ActualSHA256 == o.ActualSHA256
	})
	switch {
	case o.Overtaken:
		s.State = record.Superseded
	case o.BaselineProblem != "" && s.State == record.Differs:
		s.State = record.Unreadable
	case overwritten:
		s.Finding = observe.Finding{ActualProblem: "was overwritten by that of a later snapshot, which is also called " + o.Name + "; rename one"}
	}
	return s
}
