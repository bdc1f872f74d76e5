// Package playwright turns what Playwright reports of an attempt into observations. What `stepglass/register`
// saw is taken as it is. The rest is inferred from attachments, steps and error text.
package playwright

import (
	"slices"

	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/observe"
	"stepglass/core/steps/step"
)

// sighting is an observation with what ties it to Playwright's report.
type sighting struct {
	observe.Observation
	source Source
	// step is the index of the assertion, or -1.
	step int
	// observed is set for what `register` saw.
	observed bool
}

type reader struct {
	*Request
	disk  *disk.Disk
	steps []step.Step
	// assertions has each step's name as a snapshot assertion, or "".
	assertions []string
	sightings  []sighting
	notes      []string
	// nearby is filled on first need.
	nearby []string
}

// Observe takes the contents that it has asked for.
func Observe(request Request, inputs [][]byte) (Observed, error) {
	files, err := disk.New(request.Known, inputs)
	if err != nil {
		return Observed{}, err
	}
	r := reader{Request: &request, disk: files}
	r.placeTest()
	if files.Needs() != nil {
		return Observed{Needs: files.Needs()}, nil
	}
	r.steps, _ = step.Read(request.Test, true)
	r.assertions = assertionNames(r.steps)
	r.takeComparisons()
	r.inferFromAttachments()
	r.inferFromErrors()
	r.inferPasses()
	r.searchBaselines()
	r.markOvertaken()
	r.undoRenumbering()
	r.markReusedFiles()
	if files.Needs() != nil {
		return Observed{Needs: files.Needs()}, nil
	}

	answer := Observed{Attempt: &r.Attempt, Notes: r.notes}
	r.Attempt.RanToEnd = r.Attempt.Ending == observe.Failed && r.failedOnlySoftly()
	for _, s := range r.sightings {
		if s.step >= 0 {
			s.Assertion = r.assertions[s.step]
		}
		// Playwright attaches the baseline of a new snapshot only where it has written it.
		s.source.ActualIsBaseline = s.source.ActualIsBaseline || s.Result == observe.Missing && s.source.Expected != nil
		s.Reach = r.reachOf(&s)
		r.Attempt.Observations, answer.Sources = append(r.Attempt.Observations, s.Observation), append(answer.Sources, s.source)
	}
	if r.Attempt.Ending == observe.FailedAsExpected {
		r.Attempt.Observations, answer.Sources = nil, nil
	}
	return answer, nil
}

// markReusedFiles finds the names that Playwright gives twice: the second use of cart.png is called cart-1.png.
func (r *reader) markReusedFiles() {
	last := map[string]*sighting{}
	for i := range r.sightings {
		s := &r.sightings[i]
		if s.Result == observe.Tolerated || s.source.Actual == nil {
			continue
		}
		s.source.ExpectedIsCopied = s.Baseline != "" && s.source.Expected != nil
		if earlier := last[s.Name]; earlier != nil && earlier.Baseline != s.Baseline {
			earlier.FilesReused, earlier.source.ExpectedIsCopied = !earlier.observed, false
		}
		last[s.Name] = s
	}
}

// failedOnlySoftly reports whether every error is one that lets a test go on.
func (r *reader) failedOnlySoftly() bool {
	soft := map[string]bool{}
	for i := range r.steps {
		if s := &r.steps[i]; s.Error != nil && s.Category == "expect" && isSoft(s) {
			soft[s.Error.Message] = true
		}
	}
	return len(r.Test.Errors) > 0 && !slices.ContainsFunc(r.Test.Errors, func(failure step.Error) bool {
		missing := missingBaselines([]step.Error{failure})
		return !soft[failure.Message] && (len(missing) == 0 || !missing[0].written)
	})
}
