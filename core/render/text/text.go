// Package text keeps users' words safe to print, and measures them in terminal columns.
package text

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Printable makes one line that cannot move the cursor or reorder what follows:
// white space becomes a space, and other control and bidi characters become U+FFFD.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r' || r == 0x2028 || r == 0x2029:
			return ' '
		case r < 0x20 || r >= 0x7f && r <= 0x9f,
			r == 0x061c || r == 0x200e || r == 0x200f, r >= 0x202a && r <= 0x202e, r >= 0x2066 && r <= 0x2069:
			return '\ufffd'
		}
		return r
	}, s)
}

// StripANSI removes terminal escape sequences: CSI, OSC and the other strings, and two-byte ones.
func StripANSI(s string) string {
	if !strings.Contains(s, "\x1b") {
		return s
	}
	var out strings.Builder
	out.Grow(len(s))
	for {
		plain, rest, found := strings.Cut(s, "\x1b")
		out.WriteString(plain)
		if !found {
			return out.String()
		}
		s = rest[EscapeLength(rest):]
	}
}

// EscapeLength is how many bytes of s belong to a sequence whose ESC came just before it.
func EscapeLength(s string) int {
	if s == "" {
		return 0
	}
	i := 0
	switch s[0] {
	case '[':
		for i = 1; i < len(s) && s[i] >= 0x20 && s[i] <= 0x3f; i++ {
		}
	case ']', 'P', '_', '^', 'X':
		// An unfinished string ends with its line, so that it cannot swallow the rest of a message.
		end := strings.IndexAny(s, "\a\x1b\n")
		if end < 0 {
			return len(s)
		}
		if s[end] == '\a' {
			return end + 1
		}
		return end
	default:
		for ; i < len(s) && s[i] >= 0x20 && s[i] <= 0x2f; i++ {
		}
	}
	if i < len(s) && s[i] >= 0x30 && s[i] <= 0x7e {
		i++
	}
	return i
}

// Columns is the width of printable text in a terminal.
func Columns(s string) int { return uniseg.StringWidth(s) }

// Cut keeps at most limit graphemes, the last of them "…" when some were dropped.
func Cut(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	rest, state, kept := s, -1, 0
	for count := 0; rest != ""; count++ {
		if count == limit {
			return s[:kept] + "…"
		}
		kept = len(s) - len(rest)
		_, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
	}
	return s
}

// KeepEnd drops graphemes from the start, for a "…", until the text fits that many columns.
func KeepEnd(s string, columns int) string {
	excess, state := Columns(s)-columns, -1
	if excess <= 0 {
		return s
	}
	for excess >= 0 && s != "" {
		var width int
		_, s, width, state = uniseg.FirstGraphemeClusterInString(s, state)
		excess -= width
	}
	return "…" + s
}

// Count gives "1 snapshot" or "2 snapshots".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Alphanumeric keeps only letters and digits, which are what is left of a name once Playwright has made it fit for a file.
func Alphanumeric(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, s)
}
