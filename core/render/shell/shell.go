// Package shell writes commands that a user can paste, with every argument arriving as it was given.
package shell

import (
	"strconv"
	"strings"

	"stepglass/core/render/text"
)

// Join quotes each argument that needs it and puts spaces between them.
func Join(dialect Dialect, arguments ...string) string {
	quoted := make([]string, len(arguments))
	for i, argument := range arguments {
		quoted[i] = Quote(dialect, argument)
	}
	return strings.Join(quoted, " ")
}

// Path keeps a relative path that starts with a dash from being read as an option.
func Path(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// Quote makes one argument of s, on one printable line.
func Quote(dialect Dialect, s string) string {
	switch {
	case s != "" && !strings.ContainsFunc(s, needsQuotes):
		return s
	case dialect == Windows:
		return quoteWindows(s)
	case text.Printable(s) != s:
		return quoteEscaped(s)
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

func needsQuotes(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("-_./:+", r)
}

// quoteEscaped uses $'…', the only POSIX quoting that can spell a control character.
func quoteEscaped(s string) string {
	out := []byte("$'")
	for _, b := range []byte(s) {
		if b >= ' ' && b <= '~' && b != '\'' && b != '\\' && b != '!' {
			out = append(out, b)
		} else {
			out = append(append(out, '\\'), strconv.FormatInt(0o1000+int64(b), 8)[1:]...)
		}
	}
	return string(out) + "'"
}

// quoteWindows uses double quotes, which cmd and PowerShell both read, unless either would
// expand something inside them. Then it uses PowerShell's single quotes.
func quoteWindows(s string) string {
	s = text.Printable(s)
	if !strings.ContainsAny(s, "\"“”„$`%!") && !strings.HasSuffix(s, `\`) {
		return `"` + s + `"`
	}
	return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(s) + "'"
}
