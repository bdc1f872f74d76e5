// Package label gives a step the few words that fit on a diagram's arrow.
package label

import (
	"cmp"
	"strings"

	"stepglass/core/render/text"
	"stepglass/core/steps/mask"
	"stepglass/core/steps/step"
)

// In graphemes.
const (
	longestName  = 40
	longestPath  = 80
	longestLabel = 120
)

// Of gives one masked, printable line. A title that is not understood passes through.
func Of(s *step.Step, masker *step.Masker, style Style) string {
	label := ""
	if style != Raw {
		label = text.Cut(wording{masker}.of(s), longestLabel)
	}
	if label == "" {
		label = masker.Title(s)
	}
	return text.Printable(label)
}

// wording masks each piece before it cuts it, since half a secret could no longer be found.
type wording struct{ masker *step.Masker }

func (w wording) of(s *step.Step) string {
	if s.Verb == step.Expect {
		return w.assertion(s)
	}
	verb, target := verbWords(s.Verb), w.target(s.Locator, 0)
	switch s.Verb {
	case step.Navigate:
		return join(verb, " ", text.Cut(w.masker.Text(place(s.URL)), longestPath))
	case step.Request:
		return join("Send "+s.Value, " ", text.Cut(w.masker.Text(place(s.URL)), longestPath))
	case step.Fill:
		return join(join(verb, " ", target), " with ", w.value(s))
	case step.Type, step.Insert:
		return join(join(verb, " ", w.value(s)), " into ", target)
	case step.Press, step.KeyDown, step.KeyUp:
		return join(join(verb, " ", w.value(s)), " in ", target)
	case step.Select, step.SelectText:
		return join(verb, " in ", target)
	case step.Upload, step.Scroll:
		return join(verb, " to ", target)
	case step.Drop, step.Dispatch:
		return join(verb, " on ", target)
	case step.Drag:
		return join(join(verb, " ", target), " to ", w.target(s.DropLocator, 0))
	}
	if verb == "" {
		return ""
	}
	return join(verb, " ", target)
}

func verbWords(verb step.Verb) string {
	switch verb {
	case step.Navigate:
		return "Open"
	case step.Insert:
		return "Type"
	case step.SetChecked:
		return "Set"
	case step.Select:
		return "Select an option"
	case step.Dispatch:
		return "Dispatch an event"
	}
	if !verb.IsUserAction() {
		return ""
	}
	words := spaced(string(verb))
	return strings.ToUpper(words[:1]) + words[1:]
}

func (w wording) value(s *step.Step) string {
	if s.Value == "" {
		return ""
	}
	return quote(w.masker.Value(s))
}

func (w wording) assertion(s *step.Step) string {
	if s.Matcher == "" {
		return w.masker.Text(s.Message)
	}
	subject := w.target(s.Locator, 0)
	if s.Matcher == "toHaveURL" || s.Matcher == "toHaveTitle" {
		subject = "Page"
	}
	subject = cmp.Or(subject, "Expect")
	if s.Not {
		subject += " not"
	}
	label := subject + " " + spaced(s.Matcher)
	if snapshot := step.SnapshotName(s.Title); snapshot != "" {
		label += " " + quote(w.masker.Text(snapshot))
	}
	return label
}

// spaced turns toHaveJSProperty into "to have JS property".
func spaced(camelCase string) string {
	upperAt := func(i int) bool { return i < len(camelCase) && camelCase[i] >= 'A' && camelCase[i] <= 'Z' }
	out := make([]byte, 0, len(camelCase)+4)
	for i, c := range []byte(camelCase) {
		if i > 0 && upperAt(i) {
			opensWord := i+1 < len(camelCase) && !upperAt(i+1)
			if opensWord || !upperAt(i-1) {
				out = append(out, ' ')
			}
			if opensWord {
				c += 'a' - 'A'
			}
		}
		out = append(out, c)
	}
	return string(out)
}

// place is a web address without its origin and query. A route such as #/cart stays.
func place(url string) string {
	origin, path := SplitURL(url)
	if _, route, routed := strings.Cut(mask.WithoutUser(url), "#/"); routed {
		route, _, _ = strings.Cut(route, "?")
		path += "#/" + route
	}
	if origin != "" && !strings.HasPrefix(path, "/") {
		return "/" + path
	}
	return path
}

// SplitURL drops the user, password, query and fragment. Only an http(s) URL has an origin.
func SplitURL(url string) (origin, path string) {
	url, _, _ = strings.Cut(mask.WithoutUser(url), "#")
	url, _, _ = strings.Cut(url, "?")
	scheme, rest, absolute := strings.Cut(url, "://")
	if !absolute || !strings.EqualFold(scheme, "http") && !strings.EqualFold(scheme, "https") {
		return "", url
	}
	authority, _, _ := strings.Cut(rest, "/")
	return scheme + "://" + authority, rest[len(authority):]
}

func quote(name string) string { return `"` + text.Cut(name, longestName) + `"` }

func join(left, between, right string) string {
	if left == "" || right == "" {
		return left + right
	}
	return left + between + right
}
