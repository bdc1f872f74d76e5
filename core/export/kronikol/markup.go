package kronikol

import (
	"slices"
	"strings"
)

// Kronikol puts a label into PlantUML as it is, and into its step list as text. An escape would show in the list,
// so markup is broken by a character that neither draws. Text without markup keeps its bytes.
const zeroWidthSpace = "\u200b"

var creoleTags = [...]string{
	"b", "i", "u", "s", "w", "del", "strike", "plain", "sub", "sup", "color", "back", "size", "font", "img", "code", "text", "math",
	"latex", "space", "qrcode", "stripe", "br",
}

// inert makes text read in a diagram as it was written.
func inert(text string) string {
	if !strings.ContainsAny(text, "*/_-[~\\&%<\n") && !strings.Contains(text, `""`) && !opensBlock(strings.TrimLeft(text, " \t")) {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " \t")
		out.WriteString(line[:len(line)-len(content)])
		if opensBlock(content) {
			out.WriteString(zeroWidthSpace)
		}
		done := 0
		for at := range len(content) {
			if opensMarkup(content, at) {
				out.WriteString(content[done:at+1] + zeroWidthSpace)
				done = at + 1
			}
		}
		out.WriteString(content[done:])
	}
	return out.String()
}

// opensBlock is true of a list, a heading, a table, a rule, a comment, a directive, and the end of a note.
func opensBlock(line string) bool {
	return strings.IndexAny(line, "*#=|'!@") == 0 || slices.ContainsFunc([]string{"..", "--", "__", "{{", "}}", "end ", "endh", "endn"},
		func(start string) bool { return len(line) >= len(start) && strings.EqualFold(line[:len(start)], start) })
}

func opensMarkup(line string, at int) bool {
	rest := line[at+1:]
	switch c := line[at]; c {
	case '*', '/', '_', '-', '"':
		// A pair is markup only with another on its line, which spares a URL.
		pair := line[at:min(at+2, len(line))]
		return len(pair) == 2 && pair[1] == c && (strings.Contains(line[at+2:], pair) || strings.Contains(line[:at], pair)) ||
			c == '/' && strings.HasPrefix(rest, "'")
	case '[':
		return strings.HasPrefix(rest, "[")
	case '~', '\\':
		return true
	case '&':
		return strings.HasPrefix(rest, "#")
	case '%':
		name := leadingName(rest)
		return name != "" && strings.IndexAny(rest[len(name):], "(%") == 0
	case '<':
		return strings.IndexAny(rest, "<&$#:") == 0 || slices.Contains(creoleTags[:], strings.ToLower(leadingName(strings.TrimPrefix(rest, "/"))))
	}
	return false
}

func leadingName(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"))]
}
