package mask

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const digits = "0123456789"

const (
	shortestToken = 20
	// From this length, letters and digits without a break are a token however they are mixed.
	shortestSolidToken = 32
	longestPlainValue  = 24
)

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
		if run++; kind == 0 {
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

var tokenPrefixes = [...]string{
	"sk_", "sk-", "rk_", "whsec_", "ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "npm_", "AKIA", "ASIA", "AIza",
}

func isToken(word string) bool {
	if len(word) < shortestToken || len(word) == len("00000000-0000-0000-0000-000000000000") && strings.Count(word, "-") == 4 && word[8] == '-' {
		return false
	}
	s := shapeOf(word)
	switch count := s.lower + s.upper + s.digits; {
	case s.lower+s.upper == 0:
		return false
	case s.longestRun >= 10 && s.digits+s.upper > 0 &&
		slices.ContainsFunc(tokenPrefixes[:], func(prefix string) bool { return strings.HasPrefix(word, prefix) }):
		return true
	case s.digits == 0:
		return 10*s.changes >= 3*count && s.longestRun >= shortestToken
	default:
		return 4*s.changes >= count && s.longestRun >= 10 || s.longestRun >= shortestSolidToken
	}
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

// findTokens finds what looks random. A token is announced if the words before it say that it is one.
func findTokens(text string, hide func(start, end int, announced bool)) {
	for at := 0; at < len(text); at++ {
		if !inWord[text[at]] {
			continue
		}
		start, end := at, wordEnd(text, at, "")
		before, word := text[:start], text[start:end]
		switch {
		case strings.HasPrefix(word, "eyJ") && len(word) >= shortestUnique:
			end = start + len(strings.TrimRight(text[start:wordEnd(text, start, ".")], "."))
			hide(start, end, true)
		case strings.HasSuffix(before, "Bearer ") && !isPlain(text[start:wordEnd(text, start, ".~+/=")]):
			end = wordEnd(text, start, ".~+/=")
			hide(start, end, true)
		case len(word) >= shortestMixed && followsTokenRoute(before) && !isPlain(word) && !inFilePath(text, start, end):
			hide(start, end, true)
		default:
			if whole := base64End(text, start, end); whole > end {
				end = whole
				hide(start, end, false)
			} else if isToken(word) && !inFilePath(text, start, end) {
				hide(start, end, false)
			}
		}
		at = end
	}
}

// base64End gives the end of a token whose first word ends at a sign of Base64, or else that word's end.
func base64End(text string, start, end int) int {
	if end == len(text) || text[end] != '+' && text[end] != '/' || start > 0 && strings.IndexByte(" \n\"'=", text[start-1]) < 0 {
		return end
	}
	const longestSecret = 8 << 10
	whole := wordEnd(text[:min(len(text), end+longestSecret)], end, "+/")
	for whole < len(text) && text[whole] == '=' {
		whole++
	}
	if s := shapeOf(text[start:whole]); whole-start >= shortestSolidToken && s.upper > 0 && 5*s.changes >= whole-start && !inFilePath(text, start, whole) {
		return whole
	}
	return end
}

// followsTokenRoute is true after /reset/ and its kin, and after /reset/<user>/.
func followsTokenRoute(before string) bool {
	if !strings.HasSuffix(before, "/") {
		return false
	}
	const longestSegments = 80
	path := before[max(0, len(before)-longestSegments) : len(before)-1]
	for range 2 {
		slash := strings.LastIndexByte(path, '/')
		if slash < 0 || wordEnd(path, slash+1, "") < len(path) {
			return false
		}
		segment := strings.ToLower(path[slash+1:])
		for _, route := range [...]string{"reset", "verif", "confirm", "invit", "activat", "magic", "token", "unsubscribe", "recover"} {
			if strings.HasPrefix(segment, route) || strings.Contains(segment, "-"+route) || strings.Contains(segment, "_"+route) {
				return true
			}
		}
		path = path[:slash]
	}
	return false
}

// inFilePath spares the hashes in the names of attachments, videos and bundles, which the reader must be able to open.
func inFilePath(text string, start, end int) bool {
	const longestPath = 300
	if inStackFrame(text[:start], text[end:]) {
		return true
	}
	from, to := start, end
	for from > 0 && start-from < longestPath && !endsURL(text[from-1]) {
		from--
	}
	for to < len(text) && to-end < longestPath && !endsURL(text[to]) {
		to++
	}
	if before := text[from:start]; strings.Contains(before, "://") || strings.ContainsAny(before, "?=") {
		return false
	}
	rest := strings.TrimRight(text[end:to], ":0123456789)',")
	dot := strings.LastIndexByte(rest, '.')
	extension := rest[dot+1:]
	return dot >= 0 && len(extension) >= 2 && len(extension) <= 5 && shapeOf(extension).lower == len(extension)
}
