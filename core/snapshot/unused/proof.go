package unused

import (
	"fmt"
	"slices"
	"strings"

	"stepglass/core/snapshot/observe"
	"stepglass/core/snapshot/record"
)

// doubt says why one package's runs are not one whole run, or gives "".
func doubt(runs []*record.Run, commitHere string) string {
	first := runs[0]
	seen := map[int]bool{}
	for _, run := range runs {
		unobserved := slices.IndexFunc(run.Attempts, func(a observe.Attempt) bool { return !a.Observed && a.Ending == observe.Passed && run.Compares(&a) })
		switch {
		case run.Partial != "":
			return "the run may not have had every test: " + run.Partial
		case run.Progress != record.Finished:
			return "the run did not finish"
		case unobserved >= 0:
			return strings.TrimSuffix("the run did not report which baselines it used; "+run.HowToObserve, "; ")
		case run.Commit != "" && commitHere != "" && run.Commit != commitHere:
			return "the run tested another commit than this checkout's"
		case run.Shards != first.Shards || run.Commit != first.Commit:
			return "the results mix runs that were sharded differently or tested different commits"
		}
		seen[run.Shard] = true
	}
	for shard := 1; shard <= first.Shards; shard++ {
		if !seen[shard] {
			return fmt.Sprintf("the results of shard %d of %d are missing", shard, first.Shards)
		}
	}
	return ""
}
