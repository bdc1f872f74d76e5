package timeline

import (
	"cmp"
	"slices"
	"strings"

	"stepglass/core/steps/step"
)

// moments are the steps that bear on when videos begin and end, on the test's clock and in order.
type moments struct {
	// pages are the steps that create a page, and popups those that may have waited for one.
	pages, popups []interval
	// closes are the steps in which a page may have closed.
	closes []interval
	// paints are when a page had surely painted.
	paints []int64
	// context is the setup of Playwright's `context` fixture, and page that of its `page` fixture.
	context, page interval
	end           int64
}

func findMoments(steps []step.Step, times []interval) (m moments) {
	var contextTeardown []interval
	for i := range steps {
		s, at := &steps[i], times[i]
		m.end = max(m.end, at.end)
		switch {
		case s.Verb == step.Close:
			m.closes = append(m.closes, at)
		case isFixture(s, "context") && m.context.end == 0:
			m.context = at
		case isFixture(s, "context"):
			contextTeardown = []interval{{at.start, at.start}}
		case isFixture(s, "page") && m.page.end == 0:
			m.page = at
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
	if len(contextTeardown) > 0 && (len(m.closes) == 0 || m.closes[len(m.closes)-1].start < contextTeardown[0].start) {
		m.closes = append(m.closes, contextTeardown...)
	}
	slices.SortFunc(m.pages, byEnd)
	slices.SortFunc(m.popups, byEnd)
	slices.SortFunc(m.closes, byStart)
	slices.Sort(m.paints)
	return m
}

func isFixture(s *step.Step, name string) bool {
	return s.Category == "fixture" && (s.Title == "fixture: "+name || s.Title == `Fixture "`+name+`"`)
}

func byStart(a, b interval) int { return cmp.Compare(a.start, b.start) }

func byEnd(a, b interval) int { return cmp.Compare(a.end, b.end) }

// closeAfter is the first close that starts at this time or later.
func (m *moments) closeAfter(at int64) (interval, bool) {
	if i, _ := slices.BinarySearchFunc(m.closes, interval{start: at}, byStart); i < len(m.closes) {
		return m.closes[i], true
	}
	return interval{}, false
}

func (m *moments) paintAfter(at int64) (int64, bool) {
	if i, _ := slices.BinarySearch(m.paints, at); i < len(m.paints) {
		return m.paints[i], true
	}
	return 0, false
}
