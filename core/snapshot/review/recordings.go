package review

import (
	"slices"
	"strconv"
	"strings"

	"stepglass/core/snapshot/outcome"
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
	byTest := func(a, b Recording) int { return sources[a.Source].Record.Test.Compare(&sources[b.Source].Record.Test) }
	slices.SortStableFunc(failed, byTest)
	slices.SortStableFunc(others, byTest)
	return append(failed, others...)
}
