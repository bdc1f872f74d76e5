package playwright

import (
	"strconv"
	"strings"

	"stepglass/core/shared/checksum"
	"stepglass/core/snapshot/observe"
	"stepglass/core/steps/step"
)

func isImageMatcher(s *step.Step) bool {
	return s.Matcher == "toHaveScreenshot" || s.Matcher == "toMatchSnapshot"
}

// A custom message hides the matcher, but only toPass, poll and custom matchers have assertions inside them.
func mayRetry(s *step.Step) bool {
	return s.Category == "expect" || s.Poll || strings.Contains(s.Title, "toPass")
}

func held(s *step.Step) bool { return s.Error == nil && s.DurationMs >= 0 }

// assertionNames names each step that may be a snapshot assertion, the same in every attempt. A loop's turns are
// numbered, but not toPass's tries, whose number varies. The name is a hash, since a title can hold a secret.
func assertionNames(steps []step.Step) []string {
	names, turns := make([]string, len(steps)), map[string]int{}
	inRetries := make([]bool, len(steps))
	for i := range steps {
		s := &steps[i]
		inRetries[i] = s.Parent >= 0 && (inRetries[s.Parent] || mayRetry(&steps[s.Parent]))
		if s.Category != "expect" || s.Matcher != "" && !strings.Contains(s.Matcher, "Screenshot") && !isImageMatcher(s) {
			continue
		}
		name := s.Location + " " + s.Title
		if !inRetries[i] {
			turns[name]++
			name += " #" + strconv.Itoa(turns[name])
		}
		names[i] = strconv.FormatUint(checksum.Of([]byte(name)), 36)
	}
	return names
}

// inferPasses takes each snapshot assertion without an error for a pass, unless it wrote a missing baseline.
func (r *reader) inferPasses() {
	if r.Attempt.Observed {
		return
	}
	sighted := r.sightedSteps()
	for i, name := range r.assertions {
		if s := &r.steps[i]; name != "" && held(s) && !s.Not && !sighted[i] {
			r.Attempt.Passes = append(r.Attempt.Passes, observe.Pass{Name: r.spelling(i), Assertion: name})
		}
	}
}

func isSoft(s *step.Step) bool {
	return strings.HasPrefix(s.Title, `Expect "soft `) || strings.HasPrefix(s.Title, "expect.soft.")
}

// sightedSteps are those that some sighting belongs to.
func (r *reader) sightedSteps() map[int]bool {
	sighted := map[int]bool{}
	for _, s := range r.sightings {
		sighted[s.step] = true
	}
	return sighted
}
