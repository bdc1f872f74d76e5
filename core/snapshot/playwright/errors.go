package playwright

import (
	"path"
	"slices"
	"strings"

	"stepglass/core/render/text"
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/observe"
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
		if found && disk.IsImageName(file) {
			missing = append(missing, missingBaseline{file, written})
		}
	}
	return missing
}

// inferFromErrors adds the comparisons that left no image.
func (r *reader) inferFromErrors() {
	if !r.Attempt.Observed {
		r.addMissing()
		r.addUndecodable()
	}
}

// addMissing gives new snapshots the baselines that the errors name, and adds those that left only an error.
func (r *reader) addMissing() {
	var pathless []*sighting
	named := map[string]bool{}
	for i := range r.sightings {
		if s := &r.sightings[i]; s.Result == observe.Missing && s.Baseline == "" {
			pathless = append(pathless, s)
		} else if s.Result == observe.Missing {
			named[s.Baseline] = true
		}
	}
	missing := slices.DeleteFunc(missingBaselines(r.Test.Errors), func(m missingBaseline) bool { return named[r.inPackage(m.path)] })
	// Errors and attachments come in the same order, but only if there are as many can they be paired.
	if len(pathless) == len(missing) {
		for i, s := range pathless {
			s.Baseline = r.inPackage(missing[i].path)
		}
		return
	}
	if len(pathless) > 0 {
		return
	}
	for _, m := range missing {
		s := sighting{step: -1, Observation: observe.Observation{Name: path.Base(disk.Slashed(m.path)), Result: observe.Missing}}
		s.Baseline, s.source.ActualIsBaseline = r.inPackage(m.path), m.written
		r.sightings = append(r.sightings, s)
	}
}

// addUndecodable looks for the damaged baseline behind an assertion that threw its decoder's error, which names no file.
func (r *reader) addUndecodable() {
	sighted := r.sightedSteps()
	for i := range r.steps {
		s := &r.steps[i]
		if !isImageMatcher(s) || s.Error == nil || s.Not || sighted[i] || len(s.Attachments) > 0 ||
			strings.Contains(s.Error.Message, "snapshot doesn't exist") || strings.Contains(s.Error.Message, "Expected:") {
			continue
		}
		damaged := r.baselinesNearby(func(baseline string) bool { return r.isNamedBy(s, baseline) && r.isDamaged(baseline) })
		// The name can be a variable. Only toMatchSnapshot throws such an error bare, with no line on the assertion.
		if len(damaged) == 0 && s.Matcher == "toMatchSnapshot" && !strings.Contains(s.Error.Message, "\n") {
			damaged = r.baselinesNearby(r.isDamaged)
		}
		if len(damaged) > 0 {
			r.sightings = append(r.sightings, sighting{step: i, source: Source{ExpectedIsBaseline: true}, Observation: observe.Observation{
				Name: r.nameOf(damaged[0]), Result: observe.Differs, Files: observe.Files{Baseline: damaged[0]},
			}})
		}
	}
}

// isNamedBy looks for the baseline's name in the assertion's title and line of source, and in the test's title.
func (r *reader) isNamedBy(assertion *step.Step, baseline string) bool {
	name := r.nameOf(baseline)
	return strings.Contains(text.Alphanumeric(assertion.Title+assertion.Error.MarkedLine()), text.Alphanumeric(name)) || r.isNumberedAfterTest(name)
}
