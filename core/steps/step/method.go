package step

import "strings"

// From this Playwright on, locator.fill(x) shows the typed text. Before, x is the selector.
const firstMinorWithFillValue = 52

// parseMethodCall reads the titles of Playwright up to 1.52: `locator.type(#name, text)`,
// and `locator.getByLabel('Name').type(text)` where the selector is one of Playwright's own.
func (s *Step) parseMethodCall(minor int) {
	title := s.Title
	receiver, _, dotted := strings.Cut(title, ".")
	if !dotted || strings.Contains(receiver, " ") {
		return
	}
	chain := len(receiver) + 1
	method := chain
	for isLocatorMethod(title[method:], method == chain) {
		end := callEnd(title, method)
		if end >= len(title) || title[end] != '.' {
			break
		}
		method = end + 1
	}
	name, _, hasArguments := strings.Cut(title[method:], "(")
	s.wordsEnd = method + len(name)
	arguments := span{}
	if hasArguments {
		arguments = span{s.wordsEnd + 1, max(s.wordsEnd+1, len(strings.TrimSuffix(title, ")")))}
	}
	if method > chain {
		s.Locator, s.wordsEnd = title[chain:method-1], chain
	}
	if s.Verb = verbOf(name); s.Verb == "" {
		s.Verb = verbOf(receiver + "." + name)
	}
	takesSelector := s.Locator == "" && (receiver == "locator" || receiver == "page" || receiver == "frame")

	switch {
	case receiver == "apiRequestContext" && hasArguments:
		s.Verb, s.Value = Request, strings.ToUpper(name)
		fallthrough
	case s.Verb == Navigate:
		s.urlAt, s.URL = arguments, arguments.of(title)
	case s.Verb == Fill && receiver == "locator" && takesSelector && minor >= firstMinorWithFillValue:
		s.valueAt, s.Value, s.valueUnreported = arguments, arguments.of(title), minor == unknownMinor
	case s.Verb.takesKey() || s.Verb == Type || s.Verb == Insert:
		if takesSelector {
			if comma := selectorEnd(arguments.of(title)); comma >= 0 {
				s.Locator = arguments.of(title)[:comma]
				arguments.start += comma + len(", ")
			}
		}
		s.Value, s.valueAt, s.valueUnreported = arguments.of(title), arguments, s.Verb.Types() && !hasArguments
	default:
		if takesSelector {
			s.Locator = arguments.of(title)
		}
		s.valueUnreported = s.Verb == Fill
	}
}

func isLocatorMethod(s string, opensChain bool) bool {
	if StartsLocator(s) || opensChain {
		return StartsLocator(s)
	}
	name, _, called := strings.Cut(s, "(")
	switch name {
	case "filter", "first", "last", "nth", "and", "or", "contentFrame", "owner":
		return called
	}
	return false
}

// callEnd gives the position after the bracket that closes the call at from.
func callEnd(title string, from int) int {
	depth := 0
	for i := from; i < len(title); i++ {
		switch c := title[i]; c {
		case '\'', '"', '/':
			i = LiteralEnd(title, i)
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(title)
}

// selectorEnd finds the first comma outside quotes and brackets, or gives -1.
func selectorEnd(arguments string) int {
	depth := 0
	for i := 0; i < len(arguments); i++ {
		switch arguments[i] {
		case '\'', '"':
			// The apostrophe of text=It's opens nothing.
			if i == 0 || strings.IndexByte("=(", arguments[i-1]) >= 0 {
				i = LiteralEnd(arguments, i)
			}
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case ',':
			if depth <= 0 && strings.HasPrefix(arguments[i:], ", ") {
				return i
			}
		}
	}
	return -1
}

// LiteralEnd gives the position of what closes the string or regular expression at open, or the length of s.
func LiteralEnd(s string, open int) int {
	inClass := false
	for i := open + 1; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\':
			i++
		case s[open] == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == s[open] && !inClass:
			return i
		}
	}
	return len(s)
}
