// Package kronikol turns a test's attempt into the NDJSON records that `kronikol ingest` reads.
package kronikol

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/mailru/easyjson/jwriter"

	"stepglass/core/abi/fault"
	"stepglass/core/export/kronikol/calls"
	"stepglass/core/render/text"
	"stepglass/core/steps/step"
)

const usualLineBytes = 256

// longestError is in characters. Longer text is cut after it is masked.
const longestError = 20_000

// recorder writes one attempt.
type recorder struct {
	*Attempt
	steps  []step.Step
	masker *step.Masker
	clock  clock
	calls  []*calls.Call
	// endMs counts from the start. Steps can end after Playwright's own duration.
	endMs            float64
	tests, ui, pairs jwriter.Writer
}

// Records gives the lines for the tests file and for the capture file, and the files that they name.
func Records(attempt Attempt, callBatches [][]byte) (Files, [][]byte, error) {
	if strings.TrimSpace(attempt.TestID) == "" {
		return Files{}, nil, fault.New(fault.BadRequest, "testId is blank, and Kronikol would ignore the test")
	}
	r := recorder{Attempt: &attempt, clock: newClock(attempt.Test.StartTime), endMs: max(attempt.Test.DurationMs, 0)}
	r.tests.NoEscapeHTML, r.ui.NoEscapeHTML, r.pairs.NoEscapeHTML = true, true, true
	r.tests.Buffer.Buf = make([]byte, 0, usualLineBytes*(len(attempt.Test.Steps)/2+2))
	r.ui.Buffer.Buf = make([]byte, 0, usualLineBytes*len(attempt.Test.Steps))
	r.steps, r.masker = step.Read(attempt.Test, attempt.Options.RevealInput)
	for i := range r.steps {
		r.endMs = max(r.endMs, r.steps[i].StartMs+max(r.steps[i].DurationMs, 0))
	}
	r.readCalls(callBatches)
	r.endMs = min(r.endMs, latestMs)

	r.write(r.start(), r.clock.next(0))
	parts := r.castParts()
	r.writeSteps(parts)
	files := r.writeAttachments(parts)
	r.write(r.end(), r.clock.next(r.endMs))
	return Files{files}, [][]byte{r.tests.Buffer.BuildBytes(), append(r.ui.Buffer.BuildBytes(), r.pairs.Buffer.BuildBytes()...)}, nil
}

func (r *recorder) serviceName() string { return cmp.Or(r.Options.ServiceName, "web") }

func (r *recorder) write(e event, at instant) {
	e.TestID, e.Timestamp, e.Attempt = r.TestID, r.clock.format(at), r.Retry+1
	e.MarshalEasyJSON(&r.tests)
	r.tests.RawByte('\n')
}

func (r *recorder) start() event {
	feature, titles := r.File, r.Titles
	if isGherkin(feature) && len(titles) > 1 {
		feature, titles = titles[0], titles[1:]
	}
	// Kronikol's history knows a test by feature and name, so projects and repeats need names of their own.
	name := strings.Join(titles, " › ")
	if r.Project != "" {
		name += " [" + r.Project + "]"
	}
	if r.Repeat > 0 {
		name += " (repeat " + strconv.Itoa(r.Repeat) + ")"
	}
	tags := r.Tags
	if len(tags) == 0 {
		for word := range strings.FieldsSeq(strings.Join(r.Titles, " ")) {
			if len(word) > 1 && word[0] == '@' {
				tags = append(tags, word)
			}
		}
	}
	return event{
		Event: "start", TestName: oneLine(r.masker.Name(name)), Feature: oneLine(r.masker.Name(feature)), Tags: tags,
		SourceFile: r.SourceFile, SourceLine: r.SourceLine,
	}
}

// isGherkin knows the spec files that playwright-bdd generates.
func isGherkin(file string) bool { return strings.HasSuffix(file, ".feature.spec.js") }

func oneLine(s string) string { return text.Printable(text.StripANSI(s)) }

func (r *recorder) end() event {
	e := event{Event: "end", Status: Failed, DurationMs: new(max(r.Test.DurationMs, 0))}
	switch r.Status {
	case Skipped:
		e.Status = Skipped
	case cmp.Or(r.ExpectedStatus, Passed):
		e.Status = Passed
	case Passed:
		e.Error = "Expected to fail, but passed."
	default:
		r.addErrors(&e, r.Test.Errors...)
		e.Error = cmp.Or(e.Error, "The test ended as "+string(r.Status)+".")
	}
	return e
}

func (r *recorder) addErrors(e *event, failures ...step.Error) {
	messages := make([]string, len(failures))
	for i, failure := range failures {
		messages[i] = text.Cut(r.masker.Error(&failure), longestError)
		// Playwright's stack opens with the message again.
		if _, frames, found := strings.Cut(failure.Stack, failure.Message); e.StackTrace == "" && found {
			e.StackTrace = r.masker.Text(strings.TrimLeft(frames, "\n"))
		} else if e.StackTrace == "" {
			e.StackTrace = r.masker.Text(failure.Stack)
		}
	}
	e.StackTrace = text.Cut(e.StackTrace, longestError)
	e.Error = strings.Join(messages, "\n\n")
}
