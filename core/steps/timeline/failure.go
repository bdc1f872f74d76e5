package timeline

import (
	"slices"
	"strings"
	"unicode"

	"stepglass/core/steps/step"
)

// failureTime is the end of the innermost step that threw the attempt's first error.
// An error of no step, such as a plain exception or a time-out, came just before the after hooks.
func failureTime(failure *step.Error, steps []step.Step, times []interval, testEnd int64) int64 {
	at := testEnd
	for i := range slices.Backward(steps) {
		if steps[i].Error != nil && steps[i].Error.Message == failure.Message {
			return times[i].end
		}
		if steps[i].Category == "hook" && steps[i].Title == "After Hooks" {
			at = times[i].start
		}
	}
	return at
}

// videoOfFailure chooses the video of the page on which a test failed. Playwright does not say which page a step
// used, so this is the newest page that was still open, unless the failing line names the test's own `page`.
func videoOfFailure(failure *step.Error, failedAt int64, spans []span, m *moments) int {
	oldest, newestOpen := 0, -1
	for i, video := range spans {
		if video.start < spans[oldest].start {
			oldest = i
		}
		if m.wasOpen(video, failedAt) && (newestOpen < 0 || video.start > spans[newestOpen].start) {
			newestOpen = i
		}
	}
	if newestOpen < 0 || namesPageFixture(failure.MarkedLine()) && m.wasOpen(spans[oldest], failedAt) {
		return oldest
	}
	return newestOpen
}

func (m *moments) wasOpen(video span, at int64) bool {
	if video.start > at || video.lengthMs == 0 {
		return video.start <= at
	}
	end := video.start + video.lengthMs
	// A video can outlast its page by the time for which its last frame is held.
	closing, found := m.closeAfter(max(end-lastFrameMs-longestLagMs, video.start))
	return at <= end+longestLagMs && (!found || closing.end >= at)
}

// namesPageFixture is true if a line of source, up to its first string, uses the variable `page`.
func namesPageFixture(line string) bool {
	if end := strings.IndexAny(line, "'\"`"); end >= 0 {
		line = line[:end]
	}
	for path := range strings.FieldsFuncSeq(line, endsPropertyPath) {
		if path == "page" || strings.HasPrefix(path, "page.") {
			return true
		}
	}
	return false
}

func endsPropertyPath(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$' && r != '.'
}

func sameFailure(a, b *step.Error) bool {
	for a != nil && b != nil && a.Message == b.Message {
		a, b = a.Cause, b.Cause
	}
	return a == nil && b == nil
}
