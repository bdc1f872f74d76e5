package mask

import (
	"strings"

	"github.com/mailru/easyjson/jlexer"
	"github.com/mailru/easyjson/jwriter"
)

// MaskSentURL masks a URL that a page requested, in which typed text is hidden too.
func (s *Secrets) MaskSentURL(url string) string {
	var found spans
	findInURL(url, true, false, found.add)
	findInParameters(url, true, func(start, end int, _ string) {
		if s.wasTyped(url[start:end], false) {
			found.add(start, end)
		}
	})
	s.typedAsSecrets().findByValue(url, func(start, end int) {
		// A plain word in a path is the route's own.
		if !isWords(url[start:end]) {
			found.add(start, end)
		}
	})
	return s.Mask(replace(url, found.merged()))
}

// MaskBody hides secrets, typed text and secret-named fields in what was sent or received. JSON stays JSON.
func (s *Secrets) MaskBody(body string) string {
	first, _, _ := strings.Cut(body, "=")
	switch start := strings.TrimLeft(body, " \t\r\n\ufeff"); {
	case strings.HasPrefix(start, "{") || strings.HasPrefix(start, "["):
		return s.maskJSON(body)
	case len(first) < len(body) && !strings.ContainsAny(strings.TrimSpace(body), " \n<\""):
		var found spans
		findInParameters("?"+body, true, func(start, end int, name string) {
			if value := body[start-1 : end-1]; s.isSecretMember(name, value) || s.wasTyped(value, false) {
				found.add(start-1, end-1)
			}
		})
		body = replace(body, found.merged())
	default:
		var found spans
		findTagged(body, func(start, end int, name string) {
			if value := body[start:end]; s.isSecretMember(name, value) || s.wasTyped(value, false) {
				found.add(start, end)
			}
		})
		body = replace(body, found.merged())
	}
	return s.maskSent(body)
}

func (s *Secrets) isSecretMember(name, value string) bool {
	kind := s.kindOf(name)
	return kind.secret || isCardNumber(value) || kind.hints && mayBeCode(value)
}

type nameKind struct {
	secret, hints bool
	masked        string
}

// kindOf remembers, since a body says the same few names many times.
func (s *Secrets) kindOf(name string) nameKind {
	kind, known := s.names[name]
	if !known {
		if s.names == nil {
			s.names = map[string]nameKind{}
		}
		kind = nameKind{isSecretName(name), hintsAtSecret(words(name)), s.MaskName(name)}
		s.names[name] = kind
	}
	return kind
}

// ShowsValue says whether a known secret or typed text is in the text. It costs far less than masking a body.
func (s *Secrets) ShowsValue(text string) (shows bool) {
	found := func(int, int) { shows = true }
	s.findByValue(text, found)
	s.typedAsSecrets().findByValue(text, found)
	return shows
}

func (s *Secrets) maskSent(text string) string {
	var found spans
	s.typedAsSecrets().findByValue(text, found.add)
	for _, secret := range s.find(text) {
		found.add(secret.start, secret.end)
	}
	return replace(text, found.merged())
}

func (s *Secrets) typedAsSecrets() *Secrets {
	if s.sent == nil {
		s.sent = &Secrets{sought: newSought(s.typed)}
	}
	return s.sent
}

// findTagged finds the parts of a multipart form, and the text of XML's elements.
func findTagged(body string, found func(start, end int, name string)) {
	const part = `form-data; name="`
	for rest, more := body, true; more; {
		if _, rest, more = strings.Cut(rest, part); more {
			name, _, _ := strings.Cut(rest, `"`)
			_, rest, _ = strings.Cut(rest, "\r\n\r\n")
			value, _, _ := strings.Cut(rest, "\r\n--")
			found(len(body)-len(rest), len(body)-len(rest)+len(value), name)
			rest = rest[len(value):]
		}
	}
	for at := 0; at < len(body); at++ {
		if body[at] != '<' {
			continue
		}
		if end := wordEnd(body, at+1, ":"); end > at+1 && strings.HasPrefix(body[end:], ">") && body[at+1:end] != "code" {
			value, _, _ := strings.Cut(body[end+1:], "<")
			found(end+1, end+1+len(value), body[at+1:end])
		}
	}
}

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
