package label

import (
	"strings"

	"stepglass/core/steps/step"
)

// cutOutside cuts at the first separator that is in no string, regular expression or brackets.
func cutOutside(s, separator string) (before, after string) {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch c := s[i]; c {
		case '\'', '"':
			i = step.LiteralEnd(s, i)
		case '/':
			if opensRegexp(s, i) {
				i = step.LiteralEnd(s, i)
			}
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case separator[0]:
			if depth <= 0 && strings.HasPrefix(s[i:], separator) {
				return s[:i], s[i+len(separator):]
			}
		}
	}
	return s, ""
}

// opensRegexp tells the slash of name: /Go/ and text=/Go/ from those of an XPath.
func opensRegexp(s string, slash int) bool {
	before := s[:slash]
	return !strings.HasPrefix(s[slash:], "//") && !strings.HasSuffix(before, "xpath=") &&
		(slash == 0 || strings.HasSuffix(before, ": ") || s[slash-1] == '(' || s[slash-1] == '=')
}

// unquote gives the text of the string that s opens with, or s itself if it opens with none.
func unquote(s string) string {
	if s == "" || s[0] != '\'' && s[0] != '"' {
		return s
	}
	s = s[1:step.LiteralEnd(s, 0)]
	if !strings.Contains(s, `\`) {
		return s
	}
	return strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, `\n`, "\n", `\r`, "\r", `\t`, "\t").Replace(s)
}
