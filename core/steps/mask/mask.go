// Package mask hides secrets in text. It finds them in two ways: by value, in any usual spelling, and by
// position, such as a URL's query or the argument of fill(). It knows nothing of ANSI codes.
package mask

import (
	"cmp"
	"slices"
	"strings"
)

// Placeholder stands for any secret, whatever its length.
const Placeholder = "•••"

type span struct{ start, end int }

// Mask replaces every secret in text.
func (s *Secrets) Mask(text string) string {
	if text == "" {
		return ""
	}
	var found []span
	hide := func(start, end int) {
		if end > start {
			found = append(found, span{start, end})
		}
	}
	holds := classesIn(text)
	if holds&urlMark != 0 {
		findInURLs(text, hide)
	}
	if holds&callMark != 0 {
		findTypedArguments(text, hide)
	}
	if holds&lineMark != 0 {
		findInLines(text, hide)
		if s.typedUnknown {
			findPageText(text, hide)
		}
	}
	if len(s.values) > 0 {
		s.findValues(text, hide)
		if holds&escapeMark != 0 {
			if plain, origins := unescape(text); plain != text {
				s.findValues(plain, func(start, end int) {
					// The plain form has lost its lines, so a stack frame is known only in the original.
					from, to := int(origins[start]), int(origins[end])
					if text[from:to] != plain[start:end] || !inStackFrame(text[:from], text[to:]) {
						hide(from, to)
					}
				})
			}
		}
	}
	return replace(text, found)
}

// The marks without which a search cannot find anything. Most titles have none, and skip it.
const (
	urlMark = 1 << iota
	callMark
	lineMark
	escapeMark
)

var classes = [256]uint8{
	'?': urlMark, '#': urlMark, '@': urlMark,
	'(': callMark,
	':': lineMark, '=': lineMark,
	'\\': escapeMark, '%': escapeMark, '&': escapeMark, '+': escapeMark | lineMark,
	'\n': escapeMark | lineMark, '\r': escapeMark, '\t': escapeMark, 0xe2: escapeMark,
}

func classesIn(text string) (holds uint8) {
	i := 0
	for ; i+4 <= len(text); i += 4 {
		holds |= classes[text[i]] | classes[text[i+1]] | classes[text[i+2]] | classes[text[i+3]]
	}
	for ; i < len(text); i++ {
		holds |= classes[text[i]]
	}
	return holds
}

// replace puts one placeholder for each run of spans that touch.
func replace(text string, found []span) string {
	if len(found) == 0 {
		return text
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	out.Grow(len(text) + len(Placeholder))
	done := 0
	for i, secret := range found {
		if i == 0 || secret.start > done {
			out.WriteString(text[done:secret.start])
			out.WriteString(Placeholder)
		}
		done = max(done, secret.end)
	}
	out.WriteString(text[done:])
	return out.String()
}
