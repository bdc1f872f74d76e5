package mask

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// How freely a value is sought depends on how likely it is to occur by chance. Lengths are in characters.
const (
	// A shorter value is hidden only where it stands alone, as in "42".
	shortestWord = 4
	// From this length a mix of letters, digits and signs is hidden even inside a word.
	shortestMixed = 6
	// From this length anything is.
	shortestUnique = 12
	// This many bytes of a value's start give it away when the rest was cut off.
	shortestCutStart = 8
)

// valueSet is ready for searching.
type valueSet struct {
	// values is sorted, so that the values with one start are neighbours.
	values []string
	// shorter[i] is the longest value that starts values[i], or -1.
	shorter []int
	// follows[a] has bit b%32 set if a value starts with the bytes a, b.
	follows *[256]uint32
}

func newValueSet(values []string) valueSet {
	if len(values) == 0 {
		return valueSet{}
	}
	slices.Sort(values)
	sorted := slices.Compact(values)
	s := valueSet{values: sorted, shorter: make([]int, len(sorted)), follows: new([256]uint32)}
	for i, value := range sorted {
		s.shorter[i] = s.longestStarting(value, i-1)
		s.follows[value[0]] |= 1 << (value[1] % 32)
	}
	return s
}

// longestStarting gives the longest value that text starts with, given the last value not sorted after text.
func (s *valueSet) longestStarting(text string, i int) int {
	for i >= 0 && !strings.HasPrefix(text, s.values[i]) {
		i = s.shorter[i]
	}
	return i
}

func (s *valueSet) mayStartAt(text string, at int) bool {
	return s.follows[text[at]]&(1<<(text[at+1]%32)) != 0
}

// find finds the values that stand out, and those that were cut short.
func (s *valueSet) find(text string, hide func(start, end int)) {
	hiddenTo := -1
	for at := 0; at < len(text)-1 && s.follows != nil; at++ {
		if !s.mayStartAt(text, at) {
			continue
		}
		if end := s.valueEnd(text, at, at == hiddenTo); end > at {
			hide(at, end)
			hiddenTo = max(hiddenTo, end)
		}
	}
}

func (s *valueSet) findExact(text string, found func(start, end int)) {
	for at := 0; at < len(text)-1; at++ {
		if !s.mayStartAt(text, at) {
			continue
		}
		for i := s.longestStarting(text[at:], s.firstAfter(text[at:])-1); i >= 0; i = s.shorter[i] {
			found(at, at+len(s.values[i]))
		}
	}
}

func (s *valueSet) firstAfter(text string) int {
	next, whole := slices.BinarySearch(s.values, text)
	if whole {
		next++
	}
	return next
}

// valueEnd gives the end of the longest secret at a position, or that position if there is none.
func (s *valueSet) valueEnd(text string, at int, continuesSecret bool) int {
	rest := text[at:]
	next, end := s.firstAfter(rest), at
	for i := s.longestStarting(rest, next-1); i >= 0 && end == at; i = s.shorter[i] {
		if standsOut(text, at, at+len(s.values[i])) {
			end = at + len(s.values[i])
		}
	}
	if end-at >= pieceBytes {
		return end
	}
	// Playwright cuts long text with an ellipsis, a field with maxlength just cuts it, and an expected
	// value may differ from it only at its end.
	for _, value := range s.values[max(next-1, 0):min(next+1, len(s.values))] {
		shared := sharedBytes(rest, value)
		after, opensString := rest[shared:], at > 0 && text[at-1] == '"'
		elided := (shared >= shortestCutStart || continuesSecret) && (strings.HasPrefix(after, "…") || strings.HasPrefix(after, "..."))
		cut := opensString && shared >= shortestMixed && strings.HasPrefix(after, `"`) && !isWords(rest[:shared])
		nearMiss := opensString && shared >= shortestMixed && 4*shared >= 3*len(value) && !isCommon(strings.TrimRight(rest[:shared], "-_ "))
		if elided || cut || nearMiss {
			end = max(end, at+shared)
		}
	}
	return end
}

// sharedBytes counts the whole characters that a and b start with.
func sharedBytes(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return n
}

// standsOut tells an occurrence of a value from the same letters in other text.
func standsOut(text string, start, end int) bool {
	before, value, after := text[:start], text[start:end], text[end:]
	switch length := utf8.RuneCountInString(value[:min(len(value), utf8.UTFMax*shortestUnique)]); {
	case length >= shortestUnique || length >= shortestMixed && isMixed(value):
		return true
	case length >= shortestWord:
		return !joins(before, value) && !joins(value, after) && !inStackFrame(before, after)
	}
	return standsAlone(before, after)
}

// isWords is true of a short text with nothing but letters, spaces and dashes.
func isWords(value string) bool {
	return len(value) <= longestPlainValue && !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) && r != ' ' && r != '-' })
}

func isMixed(value string) bool {
	return strings.TrimFunc(value, unicode.IsLetter) != "" && strings.TrimFunc(value, unicode.IsDigit) != ""
}

// joins is true if one word runs from left into right. Scripts from U+0E00 on are mostly written without spaces.
func joins(left, right string) bool {
	isSpaced := func(r rune) bool { return r < 0x0e00 && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	l, _ := utf8.DecodeLastRuneInString(left)
	r, _ := utf8.DecodeRuneInString(right)
	return isSpaced(l) && isSpaced(r)
}

// inStackFrame is true within a line such as "    at login (/app/test/login.js:3:9)".
func inStackFrame(before, after string) bool {
	const longestFrame = 500
	before, after = before[max(len(before)-longestFrame, 0):], after[:min(len(after), longestFrame)]
	if !strings.HasPrefix(before[strings.LastIndexByte(before, '\n')+1:], "    at ") {
		return false
	}
	line, _, _ := strings.Cut(after, "\n")
	return strings.HasSuffix(strings.TrimRight(line, "0123456789)"), ":")
}

// standsAlone is true of the whole of a quoted string, and of the whole value of a page snapshot's line.
func standsAlone(before, after string) bool {
	before, after = strings.TrimSuffix(before, " "), strings.TrimPrefix(after, " ")
	if before == "" {
		return after == ""
	}
	if quote := before[len(before)-1]; isQuote(quote) {
		return after != "" && after[0] == quote
	}
	endsLine := after == "" || after[0] == '\n' || after[0] == '\r'
	return endsLine && (strings.HasSuffix(before, `":`) || strings.HasSuffix(before, "]:") || strings.HasSuffix(before, "- text:"))
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }
