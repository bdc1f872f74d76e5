// Package outcome is the one place that turns observations into each snapshot's state, and says what `accept` would do
// with it. The same rules settle one test's attempts into its record, and all the records and runs into an [Outcome].
package outcome

import (
	"cmp"
	"slices"

	"stepglass/core/cause"
	"stepglass/core/cause/find"
	"stepglass/core/image/held"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/verdict"
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/observe"
	"stepglass/core/snapshot/record"
)

// sighting is a snapshot as one attempt, or one record, has it.
type sighting struct {
	record.Snapshot
	test *observe.Test
	// pkg and run tell packages and runs apart. folder holds the images.
	pkg, run, folder string
	source, index    int
}

// weight ranks what a sighting says: a failure outweighs drift, and drift a failure that did not count.
func (s *sighting) weight() int {
	switch s.State {
	case record.Superseded:
		return 0
	case record.Drifted:
		return 1
	}
	return 2
}

// settle gives one sighting for each baseline of each test, with its final state.
func settle(sightings []*sighting, passes *passIndex, files *disk.Disk) (settled []*sighting) {
	groups := map[[4]string][]*sighting{}
	var order [][4]string
	for _, s := range sightings {
		// The baseline comes first, because each try inside toPass numbers the name anew.
		key := [4]string{s.pkg, s.test.Project, s.test.Source(), cmp.Or(s.Baseline, s.Name)}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], s)
	}
	for _, key := range order {
		last := groups[key][0]
		for _, s := range groups[key] {
			if cmp.Or(s.weight()-last.weight(), cmp.Compare(s.StartTime, last.StartTime)) >= 0 {
				last = s
			}
		}
		// Later uses of a name are numbered.
		last.Name = groups[key][0].Name
		peers := slices.DeleteFunc(groups[key], func(s *sighting) bool { return s.weight() < last.weight() })
		last.weigh(peers, passes, files)
		settled = append(settled, last)
	}
	return settled
}

// weigh holds the sighting against its peers, itself among them, and against what passed.
func (s *sighting) weigh(peers []*sighting, passes *passIndex, files *disk.Disk) {
	if s.State == record.Superseded || s.State == record.Unreadable || s.State == record.PassedOnRetry {
		return
	}
	passedLater, passedOtherwise := passes.ownAttempts(s, peers)
	switch {
	case passedLater && s.State == record.Drifted:
		s.State = record.Superseded
	case passedLater:
		s.State = record.PassedOnRetry
	case s.State == record.Unstable || s.State == record.Varied:
	case slices.ContainsFunc(peers, func(peer *sighting) bool { return peer != s && s.disagreesWith(peer, files) }) || passedOtherwise:
		s.State = record.Varied
	case s.State == record.Differs || s.State == record.Drifted:
		for _, peer := range peers {
			s.ContestedBy = cmp.Or(s.ContestedBy, peer.ContestedBy)
		}
		// Drift keeps its state, since no test failed, but is refused all the same.
		if s.ContestedBy = cmp.Or(s.ContestedBy, passes.objector(s)); s.ContestedBy != nil && s.State == record.Differs {
			s.State = record.Contested
		}
	}
}

func (s *sighting) disagreesWith(peer *sighting, files *disk.Disk) bool {
	switch {
	case peer.State == record.Unstable || peer.State == record.Varied || peer.State == record.PassedOnRetry:
		return true
	// Some versions take no capture for a missing baseline until the last attempt.
	case peer.ActualSHA256 == s.ActualSHA256 || peer.Actual == "" && peer.State == record.New || s.folder == "":
		return false
	case peer.Actual == "" || s.Actual == "":
		return true
	}
	before, beforeErr := cause.Open("", files.Content(disk.Join(peer.folder, peer.Actual)))
	after, afterErr := cause.Open("", files.Content(disk.Join(s.folder, s.Actual)))
	if beforeErr != nil || afterErr != nil {
		// While the files are awaited, the other peers' are asked for too.
		return files.Needs() == nil
	}
	threshold := observe.ThresholdOf(s.Threshold)
	marks, err := pixeldiff.Compare(before.Image, after.Image, threshold)
	if err == nil && marks.Different == 0 && before.Image.Size() == after.Image.Size() {
		return false
	}
	before.Image, after.Image = held.Pair(before.Image, after.Image)
	// What moved between the two is a help, and its lack no fault.
	if change, err := verdict.Explain(before.Image, after.Image, threshold); err == nil {
		findings, _ := find.Causes(before, after, change)
		s.Masks = findings.Masks
	}
	return true
}
