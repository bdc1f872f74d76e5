package timeline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"stepglass/core/steps/step"
)

// A video begins with its page's first paint, which Playwright does not report. These figures place it.
// js/bench/diffdeck.bench.mjs checks them against the frames of real videos.
const (
	// frameMs is one frame at Playwright's 25 a second. A page paints about that long after it is reported open.
	frameMs = 40
	// A page paints about this long after the date in its video.
	paintAfterDateMs = 130
	// Playwright holds the last frame until the page closes, or for this long if that is longer.
	lastFrameMs = 1000
)

// moments are the steps that bear on when videos begin, on the test's clock and in order.
type moments struct {
	// pages are the steps that create a page, and popups those that may have waited for one.
	pages, popups []interval
	// closes are when a page may have closed, and paints when a page had surely painted.
	closes, paints []int64
	end            int64
}

func findMoments(steps []step.Step, times []interval) (m moments) {
	var contextTeardown []int64
	for i := range steps {
		s, at := &steps[i], times[i]
		m.end = max(m.end, at.end)
		switch {
		case s.Verb == step.Close:
			m.closes = append(m.closes, at.start)
		case s.Title == "fixture: context":
			contextTeardown = []int64{at.start}
		case s.Error != nil:
		case s.Verb == step.CreatePage:
			m.pages = append(m.pages, at)
		case s.Verb == step.Wait && (s.Value == "popup" || s.Value == "page" || strings.HasSuffix(s.Title, ".waitForEvent")):
			m.popups = append(m.popups, at)
		case s.Verb.IsUserAction() || s.Title == "Set content" || s.Title == "page.setContent":
			m.paints = append(m.paints, at.end+3*frameMs)
		}
	}
	// Some versions show no step for the closing of the test's own context.
	m.closes = append(m.closes, contextTeardown...)
	slices.SortFunc(m.pages, byEnd)
	slices.SortFunc(m.popups, byEnd)
	slices.Sort(m.closes)
	slices.Sort(m.paints)
	return m
}

func byEnd(a, b interval) int { return cmp.Compare(a.end, b.end) }

// videoStarts gives the time of each video's first frame, in milliseconds from the test's start.
func videoStarts(videos []Video, testStart int64, steps []step.Step, times []interval) []int64 {
	m := findMoments(steps, times)
	starts := make([]int64, len(videos))
	headers := make([]header, len(videos))
	var undated []int
	for i, video := range videos {
		headers[i] = readHeader(video.Head)
		// A date outside the test comes from a remote browser's clock, or from a video made elsewhere.
		if created := headers[i].createdAt - testStart; headers[i].createdAt != 0 && created >= 0 && created <= m.end {
			// The Playwrights that date a video also count its last frame into its length.
			starts[i] = m.firstPaint(m.openingAt(created), headers[i].durationMs-frameMs)
		} else {
			undated = append(undated, i)
		}
	}
	if len(m.pages) == 0 {
		return starts
	}

	// Videos are numbered in the order in which their pages opened. Where the names are lost, the longest is first.
	slices.SortStableFunc(undated, func(a, b int) int {
		return cmp.Or(
			cmp.Compare(ordinal(videos[a].FileName), ordinal(videos[b].FileName)),
			cmp.Compare(headers[b].durationMs, headers[a].durationMs),
		)
	})
	openings := m.pages
	if len(m.pages)+len(m.popups) == len(undated) {
		openings = slices.SortedFunc(slices.Values(slices.Concat(m.pages, m.popups)), byEnd)
	}
	for rank, i := range undated {
		if rank < len(openings) {
			starts[i] = m.firstPaint(openings[rank].end+frameMs, headers[i].durationMs)
			continue
		}
		// A popup that no step waited for is taken to end with the first page.
		first := undated[0]
		if starts[i] = starts[first]; headers[i].durationMs > 0 {
			starts[i] += max(headers[first].durationMs-headers[i].durationMs, 0)
		}
	}
	return starts
}

// openingAt gives the likely first paint of the page whose video has this date.
func (m *moments) openingAt(created int64) int64 {
	for _, openings := range [][]interval{m.pages, m.popups} {
		for _, opening := range openings {
			if opening.start <= created && created <= opening.end {
				return opening.end + frameMs
			}
		}
	}
	return created + paintAfterDateMs
}

// firstPaint corrects the likely start for a blank page that painted late. A video lasts at least until
// its page closes, so it cannot have begun more than its length before that.
func (m *moments) firstPaint(likely, durationMs int64) int64 {
	closed, closeSeen := firstAfter(m.closes, likely)
	painted, paintSeen := firstAfter(m.paints, likely)
	// A later result means that the page closed itself, unseen.
	if earliest := closed - durationMs; closeSeen && paintSeen && durationMs >= lastFrameMs && earliest <= painted {
		return max(likely, earliest)
	}
	return likely
}

func firstAfter(sorted []int64, at int64) (int64, bool) {
	if i, _ := slices.BinarySearch(sorted, at); i < len(sorted) {
		return sorted[i], true
	}
	return 0, false
}

// ordinal is 2 for "video-2.webm", and 0 for "video.webm" or any other name.
func ordinal(fileName string) int {
	stem, _, _ := strings.Cut(fileName, ".")
	digits, numbered := strings.CutPrefix(stem, "video-")
	if n, err := strconv.Atoi(digits); numbered && err == nil {
		return n
	}
	return 0
}
