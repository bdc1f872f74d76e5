package snapshot

import (
	"path"
	"slices"
	"strings"

	"stepglass/core/render/text"
	"stepglass/core/steps/step"
)

// missingBaseline is what one of Playwright's errors says.
type missingBaseline struct {
	path    string
	written bool
}

func missingBaselines(errors []step.Error) (missing []missingBaseline) {
	for _, failure := range errors {
		// A custom message comes first, on lines of its own.
		_, rest, found := strings.Cut(text.StripANSI(failure.Message), "A snapshot doesn't exist at ")
		line, _, _ := strings.Cut(rest, "\n")
		file, written := strings.CutSuffix(strings.TrimSuffix(line, "."), ", writing actual")
		if found && IsImageName(file) {
			missing = append(missing, missingBaseline{file, written})
		}
	}
	return missing
}

// isNew judges a snapshot that has no diff. Under --update-snapshots no error speaks of the missing baseline.
func isNew(s *Snapshot, assertion *step.Step, missing []missingBaseline, attachments []Attachment) bool {
	switch {
	case assertion != nil:
		return assertion.Error == nil || len(missingBaselines([]step.Error{*assertion.Error})) > 0
	case s.Expected != nil:
		return slices.ContainsFunc(missing, func(m missingBaseline) bool { return m.path == s.Baseline })
	}
	// What a test attaches itself gets a hash at the end of its file's name.
	file := attachments[*s.Actual].Path
	return strings.HasSuffix(file, "-actual"+path.Ext(file)) || file == "" && len(missing) > 0
}

// addMissing gives new snapshots the baselines that the errors name, and adds those that left only an error.
func addMissing(snapshots []Snapshot, missing []missingBaseline) []Snapshot {
	var pathless []*Snapshot
	named := map[string]bool{}
	for i := range snapshots {
		if s := &snapshots[i]; s.State == New && s.Baseline == "" {
			pathless = append(pathless, s)
		} else if s.State == New {
			named[s.Baseline] = true
		}
	}
	missing = slices.DeleteFunc(missing, func(m missingBaseline) bool { return named[m.path] })
	// Errors and attachments come in the same order, but only if there are as many can they be paired.
	if len(pathless) == len(missing) {
		for i, s := range pathless {
			s.Baseline = missing[i].path
		}
	} else if len(pathless) == 0 {
		for _, m := range missing {
			snapshots = append(snapshots, Snapshot{Name: path.Base(slashed(m.path)), State: New, Baseline: m.path, Written: m.written})
		}
	}
	return snapshots
}
