package mask

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// unescape brings the spellings of JSON, JavaScript, regular expressions, URLs and HTML to one form, with
// no backslashes and with one space for any run of white space. It serves only to compare.
// Byte i of the result came from position origins[i] of text, and one more origin marks the end.
func unescape(text string) (plain string, origins []int32) {
	out := make([]byte, 0, len(text))
	origins = make([]int32, 0, len(text)+1)
	for at := 0; at < len(text); {
		from, first := at, len(out)
		if classes[text[at]]&escapeMark == 0 {
			out, at = append(out, text[at]), at+1
		} else {
			var size int
			out, size = appendUnescaped(out, text[at:])
			at += size
		}
		if len(out) == first+1 {
			switch out[first] {
			case '\\':
				out = out[:first]
			case ' ', '\n', '\r', '\t', '+':
				out[first] = ' '
				if first > 0 && out[first-1] == ' ' {
					out = out[:first]
				}
			}
		}
		for range len(out) - first {
			origins = append(origins, int32(from))
		}
	}
	return string(out), append(origins, int32(len(text)))
}

// appendUnescaped reads one escape, or one byte if text starts with none.
func appendUnescaped(out []byte, text string) (_ []byte, size int) {
	switch text[0] {
	case '%':
		if n, ok := hexAt(text, 1, 2); ok {
			return append(out, byte(n)), 3
		}
	case '\\':
		size = len(text) - len(strings.TrimLeft(text, `\`))
		if r, length := backslashEscape(text[size:]); length > 0 {
			return utf8.AppendRune(out, r), size + length
		}
		return out, size
	case '&':
		if r, length := entity(text); length > 0 {
			return utf8.AppendRune(out, r), length
		}
	default:
		// Playwright's previews of an element show a line break and a tab so.
		if strings.HasPrefix(text, "↵") || strings.HasPrefix(text, "⇆") {
			return append(out, ' '), len("↵")
		}
	}
	return append(out, text[0]), 1
}

func backslashEscape(text string) (r rune, size int) {
	if text == "" {
		return 0, 0
	}
	switch text[0] {
	case 'n', 'r', 't':
		return ' ', 1
	case 'b':
		return '\b', 1
	case 'f':
		return '\f', 1
	case 'x':
		if r, ok := hexAt(text, 1, 2); ok {
			return r, 3
		}
	case 'u':
		if r, ok := hexAt(text, 1, 4); ok {
			if low, ok := hexAt(text, 7, 4); ok && utf16.IsSurrogate(r) && text[5:7] == `\u` {
				return utf16.DecodeRune(r, low), 11
			}
			return r, 5
		}
	}
	return 0, 0
}

func entity(text string) (r rune, size int) {
	name, _, closed := strings.Cut(text[1:min(len(text), len("&#x10ffff;"))], ";")
	if !closed {
		return 0, 0
	}
	switch name {
	case "amp":
		r = '&'
	case "lt":
		r = '<'
	case "gt":
		r = '>'
	case "quot":
		r = '"'
	case "apos":
		r = '\''
	default:
		digits, numeric := strings.CutPrefix(name, "#")
		base := 10
		if hex, ok := strings.CutPrefix(digits, "x"); ok {
			digits, base = hex, 16
		}
		n, err := strconv.ParseUint(digits, base, 21)
		if !numeric || err != nil {
			return 0, 0
		}
		r = rune(n)
	}
	return r, len(name) + len("&;")
}

func hexAt(text string, at, digits int) (rune, bool) {
	if at+digits > len(text) {
		return 0, false
	}
	n, err := strconv.ParseUint(text[at:at+digits], 16, 16)
	return rune(n), err == nil
}

// percentDecoded leaves alone what is no escape, and a value whose bytes are no text.
func percentDecoded(value string) string {
	out := make([]byte, 0, len(value))
	for at := 0; at < len(value); at++ {
		if n, ok := hexAt(value, at+1, 2); ok && value[at] == '%' {
			out, at = append(out, byte(n)), at+2
		} else {
			out = append(out, value[at])
		}
	}
	if !utf8.Valid(out) {
		return value
	}
	return string(out)
}
