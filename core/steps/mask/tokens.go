package mask

import (
	"slices"
	"strings"
	"unicode"
)

const (
	shortestToken = 20
	// From this length, letters and digits without a break are a token however they are mixed.
	shortestSolidToken = 32
)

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

// isCommitHash needs the word before to say so, since a token too can be 40 hex digits.
func isCommitHash(before, word string) bool {
	const hashDigits, longestLead = 40, 60
	if len(word) != hashDigits || strings.Trim(word, "0123456789abcdef") != "" {
		return false
	}
	lead := before[max(0, len(before)-longestLead):]
	lead = strings.TrimRight(lead[strings.LastIndexByte(lead, '\n')+1:], ` :=/("'\`)
	// sha1= announces a signature.
	if strings.TrimRightFunc(lead, unicode.IsLetter) == lead || namesSecret(words(lead)) {
		return false
	}
	phrase := " " + strings.Join(words(lead), " ")
	return slices.ContainsFunc([]string{" commit", " commits", " commit hash", " commit id", " revision", " sha"},
		func(name string) bool { return strings.HasSuffix(phrase, name) })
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
			} else if isToken(word) && !isCommitHash(before, word) && !inFilePath(text, start, end) {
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
