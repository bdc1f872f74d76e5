package playwright

import (
	"slices"
	"strings"

	"stepglass/core/snapshot/observe"
	"stepglass/core/steps/step"
)

func (r *reader) markOvertaken() {
	ended := r.Attempt.Ending
	for i := range r.sightings {
		s := &r.sightings[i]
		switch s.Result {
		case observe.Tolerated:
			s.Overtaken = r.triedAgain(s.step)
		case observe.Missing:
			// Where Playwright writes the baseline, the assertion itself does not throw.
			s.Overtaken = s.step >= 0 && r.steps[s.step].Error != nil && !r.failsTest(s.step)
		default:
			s.Overtaken = ended == observe.Passed || ended == observe.Skipped || s.step >= 0 && !r.failsTest(s.step)
		}
	}
}

// failsTest reports whether a failed assertion is among the reasons that the test failed.
func (r *reader) failsTest(at int) bool {
	failure := r.steps[at].Error
	switch {
	// The test's time ran out inside it.
	case failure == nil:
		return !r.triedAgain(at)
	// A soft assertion fails the test without ending the try.
	case isSoft(&r.steps[at]) && r.isTestError(failure):
		return true
	case r.triedAgain(at):
		return false
	case r.isTestError(failure):
		return true
	}
	// An error of the test's own, or of toPass, can quote it. A custom matcher around it can fail in its own words.
	quoted := slices.ContainsFunc(r.Test.Errors, func(e step.Error) bool {
		for reason := &e; reason != nil; reason = reason.Cause {
			if strings.Contains(reason.Message, strings.TrimPrefix(failure.Message, "Error: ")) {
				return !r.isAnotherAssertions(&e)
			}
		}
		return false
	})
	for outer := r.steps[at].Parent; outer >= 0 && !quoted; outer = r.steps[outer].Parent {
		s := &r.steps[outer]
		if s.Category == "expect" && s.Matcher != "" && s.Matcher != "toPass" && !s.Poll && s.Error != nil {
			return r.failsTest(outer)
		}
		if mayRetry(s) && s.DurationMs < 0 {
			return true
		}
	}
	return quoted
}

// isAnotherAssertions reports whether a test's error is a snapshot assertion's own, which only happens to read the same.
func (r *reader) isAnotherAssertions(failure *step.Error) bool {
	return slices.ContainsFunc(r.sightings, func(s sighting) bool {
		return s.step >= 0 && r.steps[s.step].Error != nil && isSameError(r.steps[s.step].Error, failure)
	})
}

func (r *reader) isTestError(failure *step.Error) bool {
	return slices.ContainsFunc(r.Test.Errors, func(e step.Error) bool { return isSameError(&e, failure) })
}

// isSameError tells two failures with the same words apart by the lines that threw them.
func isSameError(a, b *step.Error) bool {
	return a.Message == b.Message && (a.Stack == "" || b.Stack == "" || thrownAt(a) == thrownAt(b))
}

func thrownAt(failure *step.Error) string {
	_, frames, _ := strings.Cut(failure.Stack, "\n    at ")
	first, _, _ := strings.Cut(frames, "\n")
	return first
}

// triedAgain reports whether a toPass around the assertion went on to another try.
func (r *reader) triedAgain(at int) bool {
	if at < 0 {
		return false
	}
	first := &r.steps[at]
	for outer := first.Parent; outer >= 0; outer = r.steps[outer].Parent {
		loop := &r.steps[outer]
		if !mayRetry(loop) {
			continue
		}
		if first.Error != nil && held(loop) {
			return true
		}
		for i := at + 1; i < len(r.steps) && r.steps[i].Depth > loop.Depth; i++ {
			later := &r.steps[i]
			if later.Attachments != nil && later.Location == first.Location && later.Depth == first.Depth && first.Error != nil {
				return true
			}
			// A try that toPass gave up on, part-way, replaces nothing.
			finished := later.DurationMs >= 0 && (loop.DurationMs < 0 || later.StartMs+later.DurationMs <= loop.StartMs+loop.DurationMs)
			again := later.Location == first.Location && later.Title == first.Title || later.Error != nil && first.Error != nil
			if finished && again && later.StartMs >= first.StartMs+first.DurationMs-1 {
				return true
			}
		}
	}
	return false
}
