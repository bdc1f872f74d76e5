package timeline

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A video begins with its page's first paint, which Playwright does not report. These figures place it.
// js/bench/diffdeck.bench.mjs checks them against the frames of real videos.
const (
	// frameMs is one frame at Playwright's 25 a second.
	frameMs = 40
	// A page paints about this long after the date in its video.
	paintAfterDateMs = 130
	// Playwright holds the last frame until the page closes, or for this long if that is longer.
	lastFrameMs = 1000
	// On a busy machine, a frame reaches the recorder up to this much later than it was painted.
	longestLagMs = 400
)

// span is where a video lies on the test's clock.
type span struct {
	start int64
	// lengthMs is 0 if the video does not tell it.
	lengthMs int64
}

// placeVideos gives the span of each video.
func placeVideos(videos []Video, testStart int64, m *moments) []span {
	spans := make([]span, len(videos))
	var undated []int
	for i, video := range videos {
		head := readHeader(video.Head)
		spans[i].lengthMs = head.durationMs
		// A date outside the test comes from a remote browser's clock, or from a video made elsewhere.
		if created := head.createdAt - testStart; head.createdAt != 0 && created >= 0 && created <= m.end {
			// The Playwrights that date a video also count its last frame into its length.
			spans[i].start = m.firstPaint(m.openingAt(created), head.durationMs-frameMs)
		} else {
			undated = append(undated, i)
		}
	}
	if len(m.pages) == 0 {
		return spans
	}

	// Videos are numbered in the order in which their pages opened. Where the names are lost, the longest is first.
	slices.SortStableFunc(undated, func(a, b int) int {
		return cmp.Or(
			cmp.Compare(ordinal(videos[a].FileName), ordinal(videos[b].FileName)),
			cmp.Compare(spans[b].lengthMs, spans[a].lengthMs),
		)
	})
	openings := m.recordableOpenings()
	for rank, i := range undated {
		if len(openings) == 0 {
			// A popup that no step waited for is taken to end with the first page.
			first := spans[undated[0]]
			spans[i].start = first.start
			if spans[i].lengthMs > 0 {
				spans[i].start += max(first.lengthMs-spans[i].lengthMs, 0)
			}
			continue
		}
		laterVideos := len(undated) - rank - 1
		chosen := m.bestOpening(openings[:max(len(openings)-laterVideos, 1)], spans[i].lengthMs)
		spans[i].start = m.firstPaint(openings[chosen].end, spans[i].lengthMs)
		openings = openings[chosen+1:]
	}
	return spans
}

// recordableOpenings leaves out pages older than the `context` fixture, to which the `video` option applies.
func (m *moments) recordableOpenings() []interval {
	openings := slices.SortedFunc(slices.Values(slices.Concat(m.pages, m.popups)), byEnd)
	if first := slices.IndexFunc(openings, func(at interval) bool { return at.end >= m.context.end }); first > 0 {
		return openings[first:]
	}
	return openings
}

// bestOpening chooses among pages of which some have no video. That of the `page` fixture has one.
// Otherwise it is the first from which a video of this length would end with a close, or come nearest to that.
func (m *moments) bestOpening(openings []interval, lengthMs int64) (best int) {
	leastMiss := int64(math.MaxInt64)
	for i, opening := range openings {
		if lengthMs == 0 || m.page.start <= opening.start && opening.end <= m.page.end {
			return i
		}
		end := opening.end + lengthMs
		if closing, found := m.closeAfter(max(end-lastFrameMs-longestLagMs, opening.end)); found {
			if miss := max(closing.start-end-frameMs, end-lastFrameMs-closing.end, 0); miss < leastMiss {
				best, leastMiss = i, miss
			}
		}
	}
	return best
}

// openingAt gives the likely first paint of the page whose video has this date.
func (m *moments) openingAt(created int64) int64 {
	for _, openings := range [][]interval{m.pages, m.popups} {
		for _, opening := range openings {
			if opening.start <= created && created <= opening.end {
				return opening.end
			}
		}
	}
	return created + paintAfterDateMs
}

// firstPaint corrects the likely start for a blank page that painted late. A video lasts until its page closes,
// less the lag of its last frame, so it cannot have begun more than its length and that lag before the close.
// How long the close took is the measure of how busy the machine was, and so of the lag.
func (m *moments) firstPaint(likely, lengthMs int64) int64 {
	closing, closeSeen := m.closeAfter(likely)
	painted, paintSeen := m.paintAfter(likely)
	earliest := closing.start - lengthMs - min(closing.end-closing.start, longestLagMs)
	// A later result means that the page closed itself, unseen.
	if closeSeen && paintSeen && lengthMs >= lastFrameMs && earliest <= painted {
		return max(likely, earliest)
	}
	return likely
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
