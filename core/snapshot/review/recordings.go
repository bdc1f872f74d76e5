package review

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"stepglass/core/snapshot/outcome"
	"stepglass/core/snapshot/record"
)

func listRecordings(sources []outcome.Source) []Recording {
	var failed, others []Recording
	listed := map[string]bool{}
	for i := range sources {
		test := &sources[i].Record.Test
		seen := map[int]int{}
		for j, recording := range sources[i].Record.Recordings {
			var notes []string
			if recording.Retry > 0 {
				notes = append(notes, "retry "+strconv.Itoa(recording.Retry))
			}
			if seen[recording.Retry]++; seen[recording.Retry] > 1 {
				notes = append(notes, "video "+strconv.Itoa(seen[recording.Retry]))
			}
			entry := Recording{i, j, test.Title(), strings.Join(notes, " · "), recording.Status != "passed" && recording.Status != "skipped"}
			// The same results can be unpacked twice.
			identity := strings.Join([]string{test.ID, entry.Note, recording.Video, recording.StartTime}, "\x00")
			switch {
			case listed[identity]:
			case entry.Failed:
				failed = append(failed, entry)
			default:
				others = append(others, entry)
			}
			listed[identity] = true
		}
	}
	inOrder := func(a, b Recording) int {
		left, right := &sources[a.Source].Record, &sources[b.Source].Record
		return cmp.Or(left.Test.Compare(&right.Test), a.Source-b.Source, rank(&left.Recordings[a.Index])-rank(&right.Recordings[b.Index]))
	}
	slices.SortStableFunc(failed, inOrder)
	slices.SortStableFunc(others, inOrder)
	return append(failed, others...)
}

// rank orders a test's videos by attempt, and puts the page that failed before the attempt's others.
func rank(recording *record.Recording) int {
	if recording.FailureMs != nil {
		return 2 * recording.Retry
	}
	return 2*recording.Retry + 1
}
