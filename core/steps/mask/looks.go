package mask

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const digits = "0123456789"

const longestPlainValue = 24

// shape counts the ASCII letters and digits of a text, and how often one kind gives way to another.
type shape struct{ lower, upper, digits, changes, longestRun int }

func shapeOf(text string) (s shape) {
	last, run := byte(0), 0
	for _, c := range []byte(text) {
		kind := byte(0)
		switch {
		case c >= 'a' && c <= 'z':
			kind, s.lower = 'a', s.lower+1
		case c >= 'A' && c <= 'Z':
			kind, s.upper = 'A', s.upper+1
		case c >= '0' && c <= '9':
			kind, s.digits = '0', s.digits+1
		}
		run++
		if kind == 0 {
			run = 0
		} else if last != 0 && kind != last && (last != 'A' || kind != 'a') {
			s.changes++
		}
		last, s.longestRun = kind, max(s.longestRun, run)
	}
	return s
}

// isPlain is true of what a person would write: a few words, a number, a date.
func isPlain(value string) bool {
	if len(value) <= 5 {
		return true
	}
	if len(value) > 9*longestPlainValue {
		return false
	}
	value, _ = unescape(value)
	s := shapeOf(value)
	if s.digits > 0 && s.lower+s.upper == 0 {
		return s.digits <= 10
	}
	return utf8.RuneCountInString(value) <= longestPlainValue && s.digits <= 2 && s.changes <= 1 && !strings.ContainsAny(value, "@=")
}

// looksLikePassword judges typed text whose field says nothing.
func looksLikePassword(value string) bool {
	s := shapeOf(value)
	return len(value) >= 8 && s.lower > 0 && s.upper > 0 && s.digits > 0 && isOneOpaqueWord(value) || isCardNumber(value)
}

// isOneOpaqueWord is false of sentences, and of e-mail and web addresses.
func isOneOpaqueWord(value string) bool {
	_, domain, _ := strings.Cut(value, "@")
	return !strings.ContainsFunc(value, unicode.IsSpace) && !strings.Contains(domain, ".") && !strings.Contains(value, "://")
}

func isCardNumber(value string) bool {
	sum, count := 0, 0
	for _, c := range slices.Backward([]byte(value)) {
		if c == ' ' || c == '-' {
			continue
		}
		if c < '0' || c > '9' {
			return false
		}
		digit := int(c-'0') << (count % 2)
		sum, count = sum+digit/10+digit%10, count+1
	}
	// A time in milliseconds has 13 digits.
	return count >= 14 && count <= 19 && sum%10 == 0
}

var inWord = func() (table [256]bool) {
	for c := range table {
		table[c] = c == '_' || c == '-' || c < utf8.RuneSelf && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)))
	}
	return table
}()

// wordEnd reads letters, digits, dashes and underscores, and any of the signs in also.
func wordEnd(text string, at int, also string) int {
	for at < len(text) && (inWord[text[at]] || also != "" && strings.IndexByte(also, text[at]) >= 0) {
		at++
	}
	return at
}

// mayBeCode is true of a value that is secret if anything else hints at that.
func mayBeCode(value string) bool {
	return len(value) >= shortestWord && strings.ContainsAny(value, digits)
}
