package step

import (
	"strings"

	"stepglass/core/render/text"
	"stepglass/core/steps/mask"
)

// Masker hides one test's typed text and URL secrets. Whatever passes through it also loses its ANSI codes.
type Masker struct {
	// secrets is nil when input is revealed.
	secrets *mask.Secrets
}

func newMasker(steps []Step, errors []Error) *Masker {
	var found mask.Collector
	var last Error
	learnFrom := func(failure *Error) {
		// A failure is repeated on every step around it.
		if failure != nil && *failure != last {
			last = *failure
			found.FromError(text.StripANSI(failure.Message))
			found.FromError(text.StripANSI(failure.Snippet))
		}
	}
	for i := range steps {
		s := &steps[i]
		if s.Verb.Types() {
			found.Typed(s.Value)
			if comma := strings.LastIndex(s.Value, ", "); comma >= 0 && s.Title[0] >= 'a' {
				// In locator.type(a, b, text), b may still belong to the selector.
				found.Typed(s.Value[comma+len(", "):])
			}
		}
		if s.valueUnreported {
			found.TypedUnknown()
		}
		if s.URL != "" {
			found.FromURL(s.URL)
		}
		learnFrom(s.Error)
	}
	for i := range errors {
		learnFrom(&errors[i])
	}
	return &Masker{found.Secrets()}
}

// Text masks anything: an error, a stack, a label, a page's snapshot.
func (m *Masker) Text(s string) string {
	if s = text.StripANSI(s); m.secrets == nil {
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
	case s.valueAt.end > s.valueAt.start:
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
