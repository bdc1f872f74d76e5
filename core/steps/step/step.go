// Package step is the one model of a test's steps. It reads the titles of every Playwright from 1.30 on
// into verb, target and value, and finds the secrets that they hold.
package step

import (
	"strconv"
	"strings"

	"stepglass/core/render/text"
)

// Step is a reported step with its title understood. Its texts are unmasked: see [Masker].
type Step struct {
	// Reported keeps Playwright's own title, times, location, error and attachments.
	*Reported
	// Parent is an index into the same list, or -1 at the top.
	Parent int
	// FullTitle is Playwright's wording with the target in it, wherever that version reports one.
	FullTitle string
	// Verb is empty for hooks, fixtures, test.step and calls not listed in this package.
	Verb Verb
	// Locator is as Playwright spells it: getByLabel('Name'), or on old versions a selector
	// such as #name or internal:label="Name"i. After locator.describe() it is the description.
	Locator string
	// DropLocator is where a drag ends.
	DropLocator string
	URL         string
	// Value is the typed text, the pressed key, the awaited event or state, or a request's method.
	Value string
	// Matcher is such as "toHaveText". It is empty when the assertion has a Message instead.
	Matcher   string
	Message   string
	Poll, Not bool

	// wordsEnd is where Playwright's own opening words end in FullTitle.
	wordsEnd int
	// valueAt and urlAt are where FullTitle shows the typed text or key, and the URL.
	valueAt, urlAt span
	// valueUnreported marks typed text that this version of Playwright keeps to itself.
	valueUnreported bool
	// typesKey marks a pressed key that is a character of typed text.
	typesKey bool
}

type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

// Read parses a test's steps and builds its masker. With revealInput the masker hides nothing.
func Read(test Test, revealInput bool) ([]Step, *Masker) {
	steps := parse(test)
	if revealInput {
		return steps, &Masker{}
	}
	return steps, newMasker(steps, &test)
}

func parse(test Test) []Step {
	steps := make([]Step, len(test.Steps))
	minor := minorVersion(test.Playwright)
	var open []int
	for i := range steps {
		reported, s := &test.Steps[i], &steps[i]
		reported.Depth = min(max(reported.Depth, 0), len(open))
		s.Reported, s.Parent = reported, -1
		if reported.Depth > 0 {
			s.Parent = open[reported.Depth-1]
		}
		open = append(open[:reported.Depth], i)
		s.parseTitle(minor)
	}
	return steps
}

// unknownMinor stands for any version but "1.x". An ambiguous title is then read in the way that hides most.
const unknownMinor = 1 << 20

func minorVersion(version string) int {
	minor, _, _ := strings.Cut(strings.TrimPrefix(version, "1."), ".")
	if n, err := strconv.Atoi(minor); err == nil && strings.HasPrefix(version, "1.") {
		return n
	}
	return unknownMinor
}

// Source splits the location. It gives "" and 0 for a step without one.
func (r *Reported) Source() (file string, line int) {
	rest := r.Location[:max(strings.LastIndexByte(r.Location, ':'), 0)]
	colon := strings.LastIndexByte(rest, ':')
	line, _ = strconv.Atoi(rest[colon+1:])
	return rest[:max(colon, 0)], line
}

// MarkedLine is the line of the snippet that failed, or "".
func (e *Error) MarkedLine() string {
	_, rest, _ := strings.Cut("\n"+text.StripANSI(e.Snippet), "\n>")
	line, _, _ := strings.Cut(rest, "\n")
	return line
}
