package mask

import (
	"strings"

	jlexer "github.com/mailru/easyjson/jlexer"
	jwriter "github.com/mailru/easyjson/jwriter"
)

// maskJSON reads only as much of the syntax as tells names from values, so that it also takes a cut or broken text.
func (s *Secrets) maskJSON(body string) string {
	var found []replacement
	// name is the member's that is being read. In {"name": "token", "value": …} it is the first one's value.
	var name, named string
	// Everything below secretDepth belongs to a secret-named member.
	depth, secretDepth := 0, -1
	for at := 0; at < len(body); at++ {
		start := at
		switch c := body[at]; c {
		case '{', '[':
			if secretDepth < 0 && s.kindOf(name).secret {
				secretDepth = depth
			}
			depth++
		case '}', ']':
			if depth--; depth <= secretDepth {
				secretDepth = -1
			}
			name, named = "", ""
		case ',', ':', ' ', '\t', '\r', '\n':
		case '"':
			_, at = literalAt(body, start)
			value, closed := jsonString(body[start:min(at+1, len(body))])
			isName := at < len(body) && strings.HasPrefix(strings.TrimLeft(body[at+1:], " \t\r\n"), ":")
			masked := Placeholder
			switch {
			case isName:
				if name, masked = value, s.kindOf(value).masked; name == "value" && named != "" {
					name = named
				}
			case value == "":
				masked = ""
			case secretDepth < 0 && !s.isSecretMember(name, value) && !s.wasTyped(value, false):
				masked = s.maskSent(value)
				if name == "name" || name == "key" {
					named = value
				}
			}
			if masked != value {
				found = append(found, replacement{span{start, min(at+1, len(body))}, quoteJSON(masked, closed)})
			}
		default:
			for at+1 < len(body) && strings.IndexByte("{}[],:\" \t\r\n", body[at+1]) < 0 {
				at++
			}
			value := body[start : at+1]
			if value != "true" && value != "false" && value != "null" &&
				(secretDepth >= 0 || s.kindOf(name).secret || isCardNumber(value) || len(value) >= shortestWord && s.ShowsValue(value)) {
				found = append(found, replacement{span{start, at + 1}, `"` + Placeholder + `"`})
			}
		}
	}
	return replace(body, found)
}

// jsonString gives what follows the quote as it is, where that is no whole string.
func jsonString(literal string) (value string, closed bool) {
	if inside, closed := strings.CutSuffix(literal[1:], `"`); closed && !strings.Contains(inside, `\`) {
		return inside, true
	}
	lexer := jlexer.Lexer{Data: []byte(literal)}
	value = lexer.String()
	if lexer.Error() != nil {
		return literal[1:], false
	}
	return value, true
}

func quoteJSON(value string, closed bool) string {
	if !closed {
		return `"` + value
	}
	writer := jwriter.Writer{NoEscapeHTML: true}
	writer.String(value)
	return string(writer.Buffer.BuildBytes())
}
