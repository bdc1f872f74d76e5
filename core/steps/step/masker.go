package step

import (
	"strings"

	"stepglass/core/render/text"
	"stepglass/core/steps/mask"
)

// Masker hides the run's secrets, and one test's typed text. Whatever passes through it also loses its ANSI codes.
type Masker struct {
	// secrets is nil when input is revealed.
	secrets *mask.Secrets
}

func newMasker(steps []Step, test *Test) *Masker {
	var found mask.Collector
	found.Add(test.known())
	learn(&found, steps, test.Errors)
	return &Masker{found.Secrets()}
}

func (t *Test) known() mask.Learned {
	if t.Known == nil {
		return mask.Learned{}
	}
	return *t.Known
}

// Secrets is nil when input is revealed.
func (m *Masker) Secrets() *mask.Secrets { return m.secrets }

// Error gives a failure's masked message, with those of its causes below it.
func (m *Masker) Error(failure *Error) string {
	messages := []string{m.Text(failure.Message)}
	for cause := failure.Cause; cause != nil; cause = cause.Cause {
		messages = append(messages, m.Text(cause.Message))
	}
	return strings.Join(messages, "\n[cause]: ")
}

// Name masks a test's title, which identifies it and so loses only known secrets.
func (m *Masker) Name(title string) string {
	if m.secrets == nil {
		return title
	}
	return m.secrets.MaskName(title)
}

// Value gives the step's value, or the placeholder where that is typed text.
func (m *Masker) Value(s *Step) string {
	if m.secrets != nil && (s.Verb.Types() || s.typesKey) && s.Value != "" {
		return mask.Placeholder
	}
	return s.Value
}

// Text masks anything: an error, a stack, a label, a page's snapshot.
func (m *Masker) Text(s string) string {
	s = text.StripANSI(s)
	if m.secrets == nil {
		return s
	}
	return m.secrets.Mask(s)
}

// URL masks text that is known to be one URL, whole or relative.
func (m *Masker) URL(url string) string {
	if m.secrets != nil {
		url = mask.URL(url)
	}
	return m.Text(url)
}

// Title gives the step's full title, masked. Playwright's own words stay, whatever was typed.
func (m *Masker) Title(s *Step) string {
	title := s.FullTitle
	words, rest := title[:s.wordsEnd], title[s.wordsEnd:]
	switch {
	case m.secrets == nil:
		return m.Text(title)
	case s.valueAt.end > s.valueAt.start && (s.Verb.Types() || s.typesKey):
		return words + m.Text(title[s.wordsEnd:s.valueAt.start]) + mask.Placeholder + m.Text(title[s.valueAt.end:])
	case s.urlAt.end > s.urlAt.start:
		return title[:s.urlAt.start] + m.URL(s.urlAt.of(title)) + title[s.urlAt.end:]
	case s.Verb == "":
		// The words of a call that is not known here may be anyone's.
		return m.Text(title)
	}
	if masked := m.Text(rest); masked != rest {
		return words + masked
	}
	return title
}
