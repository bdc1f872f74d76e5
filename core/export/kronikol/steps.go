package kronikol

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"stepglass/core/render/text"
	"stepglass/core/steps/label"
	"stepglass/core/steps/step"
)

// unknownOrigin is Kronikol's own placeholder.
const unknownOrigin = "http://unknown"

// writeSteps writes bars, assertions, actions and calls in the order in which they began, and notes each one's row.
func (r *recorder) writeSteps(parts []part) {
	order := make([]int, 0, len(parts))
	for i := range parts {
		if parts[i].role != unrecorded {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(r.steps[a].StartMs, r.steps[b].StartMs) })

	dropped := r.limitCalls(len(order))
	ui := r.newActionWriter()
	lastRow, anyBar := noRow, false
	for _, i := range order {
		s, p := &r.steps[i], &parts[i]
		ui.writeCallsBefore(s.StartMs)
		at := r.clock.next(s.StartMs)
		if p.role == action {
			ui.begin(s, at)
			continue
		}
		if p.inside != background {
			// Until the first bar, an assertion is a row of its own.
			if !anyBar || p.role == bar && p.level == 0 {
				lastRow++
			}
			p.row, anyBar = lastRow, anyBar || p.role == bar
		}
		r.write(r.eventOf(s, p), at)
	}
	ui.writeCallsBefore(math.Inf(1))
	ui.finish(r.clock.next(r.endMs))
	if dropped > 0 {
		note := "Not drawn: " + text.Count(dropped, "more call")
		r.write(event{Event: "step", Text: note, Level: new(0), Status: Passed, DurationMs: new(0.0)}, r.clock.next(r.endMs))
	}
	// The attempt ends after its last response.
	r.clock.last = max(r.clock.last, ui.lastAnswer)
}

func (r *recorder) eventOf(s *step.Step, p *part) event {
	e := event{Event: "assertion", Status: p.status, DurationMs: &s.DurationMs}
	e.SourceFile, e.SourceLine = s.Source()
	if s.DurationMs < 0 {
		e.DurationMs = new(max(r.endMs-s.StartMs, 0))
	}
	if s.Error != nil && p.status == Failed {
		r.addErrors(&e, *s.Error)
	}
	if p.role == assertion {
		// Its note in the diagram has the error too.
		e.Text, e.Error = label.Of(s, r.masker, r.Options.Labels), inert(e.Error)
	} else {
		e.Event, e.Level, e.Background, e.BypassReason = "step", &p.level, p.inside == background, p.bypassReason
		e.Keyword, e.Text = splitKeyword(s.FullTitle)
		e.Text = oneLine(r.masker.Text(e.Text))
	}
	e.Text = inert(cmp.Or(e.Text, "(untitled)"))
	return e
}

// actionWriter holds each action back until the next begins, since it owns the time until then.
// It lasts longer if one of its calls does, since Kronikol nests only a call that it holds whole.
type actionWriter struct {
	*recorder
	pending interaction
	since   instant
	// answered is when the last of the pending action's calls ended, and lastAnswer the same for all.
	answered, lastAnswer instant
}

func (r *recorder) newActionWriter() actionWriter {
	return actionWriter{recorder: r, pending: interaction{
		Type: "Request", Kind: "ui", TestID: r.TestID, URI: unknownOrigin + "/",
		CallerName: cmp.Or(r.Options.CallerName, "User"), ServiceName: r.serviceName(),
	}}
}

func (w *actionWriter) begin(s *step.Step, at instant) {
	w.finish(at)
	w.since, w.answered, w.pending.Timestamp = at, 0, w.clock.format(at)
	w.pending.Method, w.pending.Content = inert(label.Of(s, w.masker, w.Options.Labels)), w.masker.Title(s)
	if s.Verb == step.Navigate {
		w.pending.URI = w.pageURL(s.URL)
	}
}

// writeCallsBefore leaves a call that began in a step's own millisecond for after that step.
func (w *actionWriter) writeCallsBefore(startMs float64) {
	for ; len(w.calls) > 0 && w.sinceStart(w.calls[0].StartTime) < startMs; w.calls = w.calls[1:] {
		// A microsecond more keeps the response inside, however the duration is rounded.
		w.answered = max(w.answered, w.writePair(w.calls[0])+1)
		w.lastAnswer = max(w.lastAnswer, w.answered)
	}
}

func (w *actionWriter) finish(at instant) {
	if w.pending.Timestamp != "" {
		w.pending.DurationMs = float64(max(at, w.answered)-w.since) / 1000
		w.pending.MarshalEasyJSON(&w.ui)
		w.ui.RawByte('\n')
	}
}

// pageURL is always one that Kronikol can parse. It has no query, since diagrams never show it.
func (r *recorder) pageURL(url string) string {
	origin, path := label.SplitURL(url)
	if origin == "" {
		if first, _, _ := strings.Cut(path, "/"); strings.Contains(first, ":") {
			return unknownOrigin + "/"
		}
		var base string
		if origin, base = label.SplitURL(r.BaseURL); !strings.HasPrefix(path, "/") {
			path = base[:strings.LastIndexByte(base, '/')+1] + strings.TrimPrefix(path, "./")
		}
	}
	if _, host, _ := strings.Cut(origin, "://"); host == "" || strings.ContainsAny(host, " \\<>\"%^|{}") {
		origin = unknownOrigin
	}
	return origin + "/" + strings.TrimPrefix(r.masker.Text(path), "/")
}
