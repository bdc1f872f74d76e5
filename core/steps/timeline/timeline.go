// Package timeline lays a test's steps on the clock of each of its videos.
package timeline

import (
	"cmp"
	"math"
	"slices"
	"time"

	"stepglass/core/abi/fault"
	"stepglass/core/render/text"
	"stepglass/core/steps/step"
)

// Limits, in characters. Longer text is cut after it is masked.
const (
	longestTitle = 2_000
	LongestError = 20_000
)

// Limits on one test: its videos, and its steps times its videos.
const (
	mostVideos = 1_000
	mostSteps  = 1_000_000
)

// Build gives the masked timeline of each video, in the request's order.
// It also gives the test's masker, for the text that goes with them.
func Build(request Request) ([]Timeline, *step.Masker, error) {
	if len(request.Videos) > mostVideos {
		return nil, nil, fault.New(fault.TooLarge, "it has %d videos, and the limit is %d", len(request.Videos), mostVideos)
	}
	if count := len(request.Test.Steps) * len(request.Videos); count > mostSteps {
		return nil, nil, fault.New(fault.TooLarge, "its timelines would hold %d steps, and the limit is %d", count, mostSteps)
	}
	steps, masker := step.Read(request.Test, request.RevealInput)
	times := intervals(steps, WholeMs(request.Test.DurationMs))
	listed := list(steps, times, masker, request.Categories)
	testStart := WholeMs(request.Test.StartTime)
	m := findMoments(steps, times)
	spans := make([]span, len(request.Videos))
	if request.Align != AlignTestStart {
		spans = placeVideos(request.Videos, testStart, &m)
	}

	timelines := make([]Timeline, len(spans))
	for i, video := range spans {
		shifted := listed
		if i < len(spans)-1 {
			shifted = slices.Clone(listed)
		}
		for j := range shifted {
			shifted[j].moveTo(video)
		}
		startTime := time.UnixMilli(testStart + video.start).UTC().Format("2006-01-02T15:04:05.000Z")
		timelines[i] = Timeline{StartTime: startTime, Steps: shifted}
	}
	if len(request.Test.Errors) > 0 && len(spans) > 0 {
		failure := &request.Test.Errors[0]
		failedAt := failureTime(failure, steps, times, m.end)
		i := videoOfFailure(failure, failedAt, spans, &m)
		onVideo := max(failedAt-spans[i].start, 0)
		timelines[i].FailureMs = &onVideo
	}
	return timelines, masker, nil
}

// moveTo takes a step from the test's clock to a video's.
func (s *Step) moveTo(video span) {
	start, end := s.StartMs-video.start, s.EndMs-video.start
	s.StartMs, s.EndMs = max(start, 0), max(end, 0)
	s.DurationMs = s.EndMs - s.StartMs
	if start < 0 {
		s.TookMs = end - start
	}
	if start < 0 && end <= 0 {
		s.Outside = Before
	} else if video.lengthMs > 0 && start > video.lengthMs+longestLagMs {
		s.Outside = After
	}
}

// WholeMs rounds a time, and makes one that is no time at all harmless: NaN is 0, and none passes a thousand years.
func WholeMs(ms float64) int64 {
	const limit = 1000 * 365 * 24 * 3600 * 1000
	if math.IsNaN(ms) {
		return 0
	}
	return int64(math.Round(min(max(ms, -limit), limit)))
}

// interval is in milliseconds from the test's start.
type interval struct{ start, end int64 }

// intervals starts no step before its parent, and ends an unfinished one with its parent or else with the test.
func intervals(steps []step.Step, testDurationMs int64) []interval {
	times := make([]interval, len(steps))
	testEnd := testDurationMs
	for i := range steps {
		start := WholeMs(steps[i].StartMs)
		if parent := steps[i].Parent; parent >= 0 {
			start = max(start, times[parent].start)
		}
		times[i] = interval{start, start + max(WholeMs(steps[i].DurationMs), 0)}
		testEnd = max(testEnd, times[i].end)
	}
	for i := range steps {
		if steps[i].DurationMs < 0 {
			end := testEnd
			if parent := steps[i].Parent; parent >= 0 {
				end = times[parent].end
			}
			times[i].end = max(end, times[i].start)
		}
	}
	return times
}

// list gives the wanted steps in order, still on the test's clock.
func list(steps []step.Step, times []interval, masker *step.Masker, categories *[]string) []Step {
	listed := make([]Step, 0, len(steps))
	var lastError *step.Error
	var lastMasked string
	for i := range steps {
		s := &steps[i]
		if categories != nil && !slices.Contains(*categories, s.Category) {
			continue
		}
		entry := Step{
			Title: text.Cut(masker.Title(s), longestTitle), Category: s.Category, Depth: s.Depth, Location: s.Location,
			StartMs: times[i].start, EndMs: times[i].end,
		}
		if s.Error != nil {
			// A failure is repeated on every step around it.
			if !sameFailure(s.Error, lastError) {
				lastError, lastMasked = s.Error, text.Cut(masker.Error(s.Error), LongestError)
			}
			entry.Error = cmp.Or(lastMasked, "Failed")
		}
		listed = append(listed, entry)
	}
	earlierFirst := func(a, b Step) int { return cmp.Compare(a.StartMs, b.StartMs) }
	if !slices.IsSortedFunc(listed, earlierFirst) {
		slices.SortStableFunc(listed, earlierFirst)
	}
	return listed
}
