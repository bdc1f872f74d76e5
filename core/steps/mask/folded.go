package mask

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// ungroup drops the spaces and dashes by which a field groups a number, and evens out ASCII's cases.
// Byte i of the result came from position origins[i] of text.
func ungroup(text string) (plain string, origins []int32) {
	const noBreakSpace = "\u00a0"
	out := make([]byte, 0, len(text))
	origins = make([]int32, 0, len(text))
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == ' ' || c == '-':
		case c == noBreakSpace[0] && strings.HasPrefix(text[at:], noBreakSpace):
			at++
		default:
			if c >= 'A' && c <= 'Z' {
				c += 'a' - 'A'
			}
			out, origins = append(out, c), append(origins, int32(at))
		}
	}
	return string(out), origins
}

// essence is what is left of typed text whatever a field does to it: its letters and digits, in one case.
func essence(value string) string {
	if classesIn(value)&escapeMark != 0 {
		value, _ = unescape(value)
	}
	kept := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, value)
	if kept == "" {
		return strings.TrimSpace(value)
	}
	return kept
}

// wasTyped is true of a value that is typed text. With loosely, it may also be a part of that, or have more around it.
func (s *Secrets) wasTyped(value string, loosely bool) bool {
	const shortestPart = 3
	if len(s.typed) == 0 {
		return false
	}
	if s.essences == nil {
		s.essences = make(map[string]bool, len(s.typed))
		for _, typed := range s.typed {
			s.essences[essence(typed)] = true
			for line := range strings.Lines(strings.ReplaceAll(typed, `\n`, "\n")) {
				s.essences[essence(line)] = true
			}
		}
		delete(s.essences, "")
	}
	value = essence(value)
	if s.essences[value] || !loosely || len(value) < shortestPart {
		return s.essences[value]
	}
	for typed := range s.essences {
		if strings.Contains(typed, value) || len(typed) >= shortestPart && strings.Contains(value, typed) {
			return true
		}
	}
	return false
}

// mayStartIn looks for the first two bytes of an ungrouped value, which spares most texts their copy.
func (s *valueSet) mayStartIn(text string) bool {
	last := byte(0)
	for _, c := range []byte(text) {
		switch {
		case c == ' ' || c == '-':
			continue
		case c >= utf8.RuneSelf:
			return true
		case c >= 'A' && c <= 'Z':
			c += 'a' - 'A'
		}
		if s.follows[last]&(1<<(c%32)) != 0 {
			return true
		}
		last = c
	}
	return false
}

// findRegrouped finds secrets with digits in them, such as card numbers, however they are spaced or cased.
func (s *Secrets) findRegrouped(text string, hide func(start, end int)) {
	if len(s.ungrouped.values) == 0 || len(text) < shortestMixed || !s.ungrouped.mayStartIn(text) {
		return
	}
	plain, origins := ungroup(text)
	s.ungrouped.findExact(plain, func(start, end int) {
		from, to := int(origins[start]), int(origins[end-1])+1
		if !joins(text[:from], text[from:]) && !joins(text[:to], text[to:]) && !inStackFrame(text[:from], text[to:]) {
			hide(from, to)
		}
	})
}
