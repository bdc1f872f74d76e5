package mask

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Shorter text is in too many places to be a secret.
const shortestSecret = 3

// Collector gathers secrets and other typed text. The zero value is ready.
type Collector struct {
	learned Learned
	// secretUnknown is set once unreported text went into a password-like field.
	secretUnknown bool
	handledSecret bool
}

// Known hides these secrets, credentials and whatever looks like a token. It leaves other typed text alone.
func Known(secrets []string) *Secrets {
	return newSecrets(Learned{Secrets: secrets}).WithoutTyped()
}

// Add takes what was learned elsewhere.
func (c *Collector) Add(learned Learned) {
	c.learned.Secrets = append(c.learned.Secrets, learned.Secrets...)
	c.learned.Typed = append(c.learned.Typed, learned.Typed...)
	c.learned.TypedUnknown = c.learned.TypedUnknown || learned.TypedUnknown
}

func (c *Collector) secret(value string) {
	if value = strings.TrimSpace(value); value != "" {
		c.learned.Secrets, c.handledSecret = append(c.learned.Secrets, value), true
	}
}

// Typed adds text that went into a field, which is known by its locator or element. That is "" if nobody reported it.
func (c *Collector) Typed(field, value string) {
	if strings.TrimSpace(value) == "" {
		return
	}
	c.learned.Typed = append(c.learned.Typed, value)
	mayBePassword := field == "" && isOneOpaqueWord(value) && (len(value) >= 8 || mayBeCode(value))
	if mayBePassword || looksLikePassword(value) || IsSecretField(field, value) {
		c.secret(value)
	}
}

// TypedUnknown notes that text was typed which nobody reported, so that any field's value could be that text.
// If it was a password, so could anything that an error quotes from the page.
func (c *Collector) TypedUnknown(field string) {
	c.learned.TypedUnknown = true
	if field == "" || IsSecretField(field, "0000") {
		c.secretUnknown, c.handledSecret = true, true
	}
}

// FromURL adds a URL's password, and the values that their name or route calls secret.
func (c *Collector) FromURL(url string) {
	start, end := passwordIn(url)
	c.secret(percentDecoded(url[start:end]))
	findInParameters(url, true, func(start, end int, name string) {
		if value := url[start:end]; isSecretName(name) && len(value) >= shortestWord || isSecretParameter(name) && !isPlain(value) {
			c.secret(percentDecoded(value))
			c.secret(percentDecoded(strings.ReplaceAll(value, "+", " ")))
		}
	})
	findTokens(url, func(start, end int, announced bool) {
		if announced {
			c.secret(url[start:end])
		}
	})
}

// FromHeader adds a credential, less its scheme or its cookies' names.
func (c *Collector) FromHeader(name, value string) {
	if IsHarmlessHeader(name) || !isSecretParameter(name) {
		return
	}
	if !strings.HasSuffix(strings.ToLower(name), "cookie") {
		if value = value[strings.LastIndexByte(value, ' ')+1:]; len(value) >= shortestMixed {
			c.secret(value)
		}
		return
	}
	for cookie := range strings.SplitSeq(value, ";") {
		if name, value, _ := strings.Cut(cookie, "="); isSecretParameter(name) && !isPlain(value) {
			c.secret(value)
		}
	}
}

// FromError adds what a failure's message shows of typed text and credentials.
func (c *Collector) FromError(message string) {
	var described []string
	for _, opening := range [...]string{"waiting for ", "resolved to <"} {
		if _, rest, found := strings.Cut(message, opening); found {
			line, _, _ := strings.Cut(rest, "\n")
			line, _, _ = strings.Cut(line, ">")
			described = append(described, line+" ")
		}
	}
	field := strings.Join(described, "")
	findTypedArguments(message, func(start, end int, _ string) { c.Typed(field, message[start:end]) })
	findHeaders(message, func(start, end int, name string) { c.FromHeader(name, message[start:end]) })
	// Some versions of Playwright report a request's whole URL only in its call log. A lone user, as in git@, is no secret.
	for word := range strings.FieldsSeq(message) {
		if start, end := passwordIn(word); strings.HasSuffix(word[:start], ":") {
			c.secret(percentDecoded(word[start:end]))
		}
	}
	isPassword := strings.Contains(field, `type="password"`)
	findQuotations(message, func(q quotation) {
		if value := message[q.start:q.end]; q.origin == fromField && !strings.HasPrefix(value, "/") && !isChoice(q.field) &&
			(isPassword && !strings.HasPrefix(q.field, "<") || IsSecretField(q.field, value)) {
			c.Typed("password", value)
		}
	})
}

// isChoice is true of an element whose value nobody types.
func isChoice(element string) bool {
	return slices.ContainsFunc([]string{`type="submit"`, `type="button"`, `type="checkbox"`, `type="radio"`, "<button", "<option"},
		func(mark string) bool { return strings.Contains(element, mark) })
}

// FromSource adds the strings that source code names as secrets or types into password-like fields.
func (c *Collector) FromSource(source string) {
	findNamedStrings(source, func(start, end int) {
		// One short word is more likely a label or a setting. It is learned if it is ever typed as a password.
		if value := source[start:end]; len(value) > 8 || len(value) >= shortestWord && !isWords(value) {
			c.literal(value)
		}
	})
	findTypedArguments(source, func(start, end int, statement string) {
		if value := source[start:end]; !strings.Contains(value, "${") && IsSecretField(statement, value) {
			c.literal(value)
		}
	})
}

// literal adds a string as source code spells it, and as the program sees it.
func (c *Collector) literal(spelt string) {
	c.secret(spelt)
	if value, err := strconv.Unquote(`"` + strings.ReplaceAll(spelt, `\'`, "'") + `"`); err == nil {
		c.secret(value)
	}
}

// FromStepTitle adds what stands for the password in a title such as "log in with hunter2".
func (c *Collector) FromStepTitle(title string) {
	lower := strings.ToLower(title)
	if !slices.ContainsFunc([]string{"log in", "login", "logs in", "sign in", "signs in", "password", "token"},
		func(topic string) bool { return strings.Contains(lower, topic) }) {
		return
	}
	last := ""
	for word := range strings.FieldsSeq(title) {
		word = strings.Trim(word, `"'(),:`)
		s := shapeOf(word)
		announced := last == "with" || last == "/" || isSecretName(last)
		if looksLikePassword(word) || announced && len(word) >= shortestMixed && s.digits > 0 && s.lower > 0 && isOneOpaqueWord(word) && !isProtocol(word) {
			c.secret(word)
		}
		last = word
	}
}

func isProtocol(word string) bool {
	word = strings.ToLower(word)
	return strings.HasPrefix(word, "oauth") || strings.HasPrefix(word, "auth0") || strings.HasSuffix(word, "365")
}

// HandledSecret says whether anything but Add has given a secret.
func (c *Collector) HandledSecret() bool { return c.handledSecret }

// Learned gives each value once.
func (c *Collector) Learned() Learned {
	for _, values := range []*[]string{&c.learned.Secrets, &c.learned.Typed} {
		slices.Sort(*values)
		*values = slices.Compact(*values)
	}
	return c.learned
}

// Secrets ends the collecting.
func (c *Collector) Secrets() *Secrets {
	s := newSecrets(c.learned)
	s.secretUnknown = c.secretUnknown
	return s
}

func isSought(secret string) bool {
	return utf8.RuneCountInString(secret) >= shortestSecret && !isCommon(secret)
}
