package snapshot

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"stepglass/core/steps/step"
)

func isImageMatcher(s *step.Step) bool {
	return s.Matcher == "toHaveScreenshot" || s.Matcher == "toMatchSnapshot"
}

func sameAssertion(a, b *step.Step) bool { return a.Location == b.Location && a.Title == b.Title }

// assertionNames names each step that may be a snapshot assertion, the same in every attempt.
// A loop's turns are numbered, but not toPass's tries, whose number varies.
func assertionNames(steps []step.Step) []string {
	names, turns := make([]string, len(steps)), map[string]int{}
	inRetries := make([]bool, len(steps))
	for i := range steps {
		s := &steps[i]
		inRetries[i] = s.Parent >= 0 && (inRetries[s.Parent] || retries(&steps[s.Parent]))
		if s.Category != "expect" || !isImageMatcher(s) && s.Matcher != "" {
			continue
		}
		name := s.Location + " " + s.Title
		if inRetries[i] {
			names[i] = name
		} else {
			turns[name]++
			names[i] = name + " #" + strconv.Itoa(turns[name])
		}
	}
	return names
}

// findOwners gives each snapshot's step, or -1.
func findOwners(snapshots []Snapshot, steps []step.Step, attachments []Attachment) []int {
	byAttachment := map[int]int{}
	var failed []int
	for i := range steps {
		for _, attachment := range steps[i].Attachments {
			byAttachment[attachment] = i
			// Some versions give each attachment a step of its own, under the assertion.
			if steps[i].Category != "expect" && steps[i].Parent >= 0 {
				byAttachment[attachment] = steps[i].Parent
			}
		}
		if steps[i].Category == "expect" && steps[i].Error != nil {
			failed = append(failed, i)
		}
	}
	owners := make([]int, len(snapshots))
	for i, s := range snapshots {
		attachment := *cmp.Or(s.Diff, s.Actual)
		if owner, known := byAttachment[attachment]; known {
			owners[i] = owner
			continue
		}
		// Old versions do not say which step attached what, but the error names the file. A toPass around it repeats it.
		owners[i] = -1
		file := cmp.Or(attachments[attachment].Path, "/"+attachments[attachment].Name)
		for _, candidate := range failed {
			if strings.Contains(steps[candidate].Error.Message, file) {
				owners[i] = candidate
			}
		}
	}
	return owners
}

func retries(s *step.Step) bool {
	// A custom message hides the matcher, but only toPass and poll have assertions inside them.
	return s.Category == "expect" || s.Poll || strings.Contains(s.Title, "toPass")
}

// superseded reports whether another try followed the failed step, in a toPass or in a loop of the test's own.
func superseded(owner int, steps []step.Step, errors []step.Error) bool {
	if owner < 0 {
		return false
	}
	failed := &steps[owner]
	// A soft assertion fails the test without ending the try.
	if failed.Error != nil && slices.ContainsFunc(errors, func(e step.Error) bool { return e.Message == failed.Error.Message }) {
		return false
	}
	for at := failed.Parent; at >= 0; at = steps[at].Parent {
		loop := &steps[at]
		if !retries(loop) {
			continue
		}
		if loop.Error == nil && loop.DurationMs >= 0 || triedAgain(owner, loop, steps) {
			return true
		}
	}
	return failed.Error != nil && !mentions(errors, failed.Error.Message) && slices.ContainsFunc(steps[owner+1:], func(later step.Step) bool {
		return sameAssertion(&later, failed) && later.Error == nil && later.DurationMs >= 0
	})
}

func triedAgain(owner int, loop *step.Step, steps []step.Step) bool {
	failed := &steps[owner]
	for i := owner + 1; i < len(steps) && steps[i].Depth > loop.Depth; i++ {
		later := &steps[i]
		if later.Attachments != nil && later.Location == failed.Location && later.Depth == failed.Depth {
			return true
		}
		// A try that toPass gave up on, part-way, replaces nothing.
		finished := later.DurationMs >= 0 && (loop.DurationMs < 0 || later.StartMs+later.DurationMs <= loop.StartMs+loop.DurationMs)
		if finished && later.StartMs >= failed.StartMs+failed.DurationMs-1 && (later.Error != nil || sameAssertion(later, failed)) {
			return true
		}
	}
	return false
}
