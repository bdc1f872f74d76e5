package kronikol

import (
	"strings"

	"stepglass/core/steps/step"
)

type role uint8

const (
	unrecorded role = iota
	action
	bar
	assertion
)

// surroundings say what the steps inside another may become.
type surroundings uint8

const (
	body surroundings = iota
	background
	// beforeHooks hold only actions, and the steps of a Gherkin background.
	beforeHooks
	// actionsOnly is any other hook or fixture, and the tries of an assertion.
	actionsOnly
	// outsideTest is beforeAll and afterAll, whose requests carry no identity.
	outsideTest
)

const noRow = -1

// part is what one of Playwright's steps becomes.
type part struct {
	role   role
	inside surroundings
	// level is how many bars are around it.
	level int
	// row is where Kronikol lists it, or the step that holds it, among the scenario's top-level rows.
	row          int
	status       Status
	bypassReason string
}

func (r *recorder) castParts() []part {
	parts := make([]part, len(r.steps))
	for i := range r.steps {
		s, outer := &r.steps[i], part{}
		if s.Parent >= 0 {
			outer = parts[s.Parent]
		}
		p := &parts[i]
		p.role, p.inside = r.cast(s, outer.inside)
		p.level, p.row, p.status = outer.level, noRow, r.statusOf(s)
		if outer.role == bar {
			p.level++
		}
	}
	r.markBypassed(parts)
	return parts
}

func (r *recorder) cast(s *step.Step, around surroundings) (role, surroundings) {
	recordsAll := around == body || around == background
	switch {
	case around == outsideTest, s.Category == "hook" && (s.Title == "beforeAll hook" || s.Title == "afterAll hook"):
		return unrecorded, outsideTest
	case s.Verb.IsUserAction() || r.madeCall(s):
		return action, around
	case s.Category == "hook" && (around == beforeHooks || s.Title == "Before Hooks"):
		return unrecorded, beforeHooks
	case s.Category == "hook" || s.Category == "fixture":
		return unrecorded, actionsOnly
	case s.Verb == step.Expect && recordsAll:
		return assertion, actionsOnly
	case s.Verb == step.Expect:
		return unrecorded, actionsOnly
	case s.Category == "test.step" && recordsAll:
		return bar, around
	case s.Category == "test.step" && around == beforeHooks:
		// In another language the keyword is not known, but the generated file is.
		file, _ := s.Source()
		if keyword, _ := splitKeyword(s.Title); keyword != "" || isGherkin(file) {
			return bar, background
		}
	}
	return unrecorded, around
}

func (r *recorder) statusOf(s *step.Step) Status {
	switch {
	case s.Skipped:
		return Skipped
	case s.Error == nil && s.DurationMs >= 0:
		return Passed
	case r.Status == Skipped && s.Verb != step.Expect:
		// test.skip() leaves a step by throwing.
		return Skipped
	}
	return Failed
}

func splitKeyword(title string) (keyword, rest string) {
	switch word, rest, _ := strings.Cut(title, " "); word {
	case "Given", "When", "Then", "And", "But", "*":
		if rest = strings.TrimLeft(rest, " "); rest != "" {
			return word, rest
		}
	}
	return "", title
}
