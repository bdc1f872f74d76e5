package step

import (
	"strings"
	"unicode/utf8"

	"stepglass/core/render/text"
	"stepglass/core/steps/mask"
)

// FindSecrets gives what tests and source files show, for a host to pass on with every later test.
func FindSecrets(request SecretsRequest) (mask.Learned, error) {
	var found mask.Collector
	for _, test := range request.Tests {
		learn(&found, parse(test), test.Errors)
	}
	for _, source := range request.Sources {
		found.FromSource(source)
	}
	return found.Learned(), nil
}

func learn(found *mask.Collector, steps []Step, errors []Error) {
	var last Error
	learnFrom := func(failure *Error) {
		// A failure is repeated on every step around it.
		for ; failure != nil && (failure.Message != last.Message || failure.Snippet != last.Snippet); failure = failure.Cause {
			last = *failure
			found.FromError(text.StripANSI(failure.Message))
			found.FromSource(text.StripANSI(failure.Snippet))
		}
	}
	learnTyping(found, steps)
	for i := range steps {
		s := &steps[i]
		if s.URL != "" {
			found.FromURL(s.URL)
		}
		if s.Category == "test.step" {
			found.FromStepTitle(s.FullTitle)
		}
		learnFrom(s.Error)
	}
	for i := range errors {
		learnFrom(&errors[i])
	}
}

// learnTyping also joins what is typed one character at a time, and marks those keys as typed text.
func learnTyping(found *mask.Collector, steps []Step) {
	// focused is where the keyboard's text goes, if that is known.
	var focused, field string
	var run []*Step
	var characters strings.Builder
	endRun := func() {
		if len(run) > 1 || len(run) == 1 && mask.IsSecretField(field, "") {
			for _, s := range run {
				s.typesKey = s.Verb.takesKey()
			}
			// Digits given one by one are a code, whatever their boxes are called.
			if strings.Trim(characters.String(), "0123456789") == "" {
				field += " code"
			}
			found.Typed(field, characters.String())
		}
		run = run[:0]
		characters.Reset()
	}
	for i := range steps {
		s := &steps[i]
		switch {
		case !s.Verb.IsUserAction():
			continue
		case s.Locator != "":
			focused = s.Locator
		case s.Verb == Fill || s.Value == "Tab" || !s.Verb.Types() && !s.Verb.takesKey():
			focused = ""
		}
		if s.valueUnreported {
			found.TypedUnknown(focused)
		}
		if character := s.character(); character != "" {
			if len(run) == 0 {
				field = focused
			}
			run = append(run, s)
			if s.Verb != KeyUp {
				characters.WriteString(character)
			}
		} else if s.Verb.Types() || s.Verb == Navigate || s.Value == "Enter" {
			endRun()
		}
		if s.Verb.Types() {
			found.Typed(focused, s.Value)
			if comma := strings.LastIndex(s.Value, ", "); comma >= 0 && s.Title[0] >= 'a' {
				// In locator.type(a, b, text), b may still belong to the selector.
				found.Typed(focused+" "+s.Value[:comma], s.Value[comma+len(", "):])
			}
		}
	}
	endRun()
}

// character gives the one character that the step types, if so.
func (s *Step) character() string {
	value := s.Value
	if s.Verb.takesKey() {
		for _, prefix := range [...]string{"Shift+", "Key", "Digit", "Numpad"} {
			value = strings.TrimPrefix(value, prefix)
		}
	} else if !s.Verb.Types() {
		return ""
	}
	if utf8.RuneCountInString(value) != 1 {
		return ""
	}
	return value
}
