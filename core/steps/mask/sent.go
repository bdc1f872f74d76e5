package mask

import (
	"strings"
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
