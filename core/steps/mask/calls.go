package mask

import (
	"strings"
	"unicode/utf8"
)

// findTypedArguments finds the text in fill("text") and its kin, in a call log or in source code.
// In source code, what comes before it in its statement names the field.
func findTypedArguments(text string, hide func(start, end int, statement string)) {
	for at := 0; at < len(text); at++ {
		if text[at] != '(' {
			continue
		}
		receiver, types := cutTypingMethod(text[:at])
		switch {
		case !types:
			// One character is typed text too, where a name such as Enter is not.
			if key, pressed := loggedKey(text, at); pressed {
				hide(key.start, key.end, "")
			}
		case strings.HasPrefix(text[at:], `("`) && (strings.HasSuffix(receiver, "- ") || strings.HasSuffix(receiver, "elementHandle.")):
			// A call log does not escape quotes, but it ends its line with the call.
			start := at + len(`("`)
			line, _, _ := strings.Cut(text[start:], "\n")
			if end := strings.LastIndex(line, `")`); end >= 0 {
				line = line[:end]
			}
			at = start + len(line)
			hide(start, at, "")
		default:
			arguments, end := readArguments(text, at+1)
			typed := arguments[0]
			// page.fill(selector, text), as against locator.fill(text, options).
			if len(arguments) > 1 && (len(arguments[1]) > 0 || isPageLike(receiver)) {
				typed = arguments[1]
			}
			for _, literal := range typed {
				hide(literal.start, literal.end, statementBefore(text[:literal.start]))
			}
			at = end - 1
		}
	}
}

func loggedKey(text string, open int) (span, bool) {
	if !strings.HasSuffix(text[:open], "press") || !strings.HasPrefix(text[open:], `("`) {
		return span{}, false
	}
	start := open + len(`("`)
	_, size := utf8.DecodeRuneInString(text[start:])
	return span{start, start + size}, strings.HasPrefix(text[start+size:], `")`)
}

func statementBefore(text string) string {
	const longestStatement = 300
	text = text[max(0, len(text)-longestStatement):]
	for _, opening := range [...]string{";", "await ", "=> ", "{\n"} {
		if at := strings.LastIndex(text, opening); at >= 0 {
			text = text[at:]
		}
	}
	return text
}

func cutTypingMethod(text string) (receiver string, found bool) {
	for _, name := range [...]string{"fill", "type", "insertText", "pressSequentially"} {
		if before, found := strings.CutSuffix(text, name); found {
			return before, before == "" || before[len(before)-1] == '.' || before[len(before)-1] == ' '
		}
	}
	return "", false
}

func isPageLike(receiver string) bool {
	ending := strings.ToLower(receiver[max(0, len(receiver)-len("popup.")):])
	return strings.HasSuffix(ending, "page.") || ending == "frame." || ending == "popup."
}

// readArguments gives the strings in each argument of a call, less those inside brackets of their own.
// It follows a call over the numbered lines of a snippet, and stops at another call that types.
func readArguments(text string, from int) (arguments [][]span, end int) {
	arguments = [][]span{nil}
	for depth, at := 0, from; at < len(text); at++ {
		switch c := text[at]; c {
		case '(', '[', '{':
			if _, types := cutTypingMethod(text[:at]); types {
				return arguments, at
			}
			depth++
		case ')', ']', '}':
			if depth--; depth < 0 {
				return arguments, at
			}
		case ',':
			if depth == 0 {
				arguments = append(arguments, nil)
			}
		case '\n':
			if !strings.HasPrefix(strings.TrimLeft(text[at+1:], " >0123456789"), "|") {
				return arguments, at
			}
		case '"', '\'', '`':
			// After anything else it is an apostrophe, or part of a selector in an old title.
			if strings.IndexByte("( ,[{?|+:", text[at-1]) >= 0 {
				start, end := literalAt(text, at)
				if last := &arguments[len(arguments)-1]; depth == 0 {
					*last = append(*last, span{start, end})
				}
				if at = end; at < len(text) && text[at] == '\n' {
					at--
				}
			}
		}
	}
	return arguments, len(text)
}

// literalAt gives the inside of the string that opens there. One that is not closed ends with its line.
func literalAt(text string, open int) (start, end int) {
	for end = open + 1; end < len(text) && text[end] != text[open] && text[end] != '\n'; end++ {
		if text[end] == '\\' && end+1 < len(text) {
			end++
		}
	}
	return open + 1, end
}
