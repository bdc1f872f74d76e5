package mask

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A query or fragment value shorter than this, such as page=2, is hidden in its URL but not sought elsewhere.
const shortestSoughtURLValue = 8

// A longer value is sought in pieces, which bounds the work at each position of a text.
const pieceBytes = 128

// Collector gathers the secrets of one test. The zero value is ready.
type Collector struct {
	values       []string
	typedUnknown bool
	// shown holds what failed assertions found in fields.
	shown []string
}

// Typed adds a value.
func (c *Collector) Typed(value string) {
	c.addSpelling(value)
	if classesIn(value)&escapeMark == 0 && !strings.Contains(value, "  ") {
		return
	}
	plain, _ := unescape(value)
	c.addSpelling(plain)
	// A diff shows each line by itself, and a title spells the line break as \n.
	if lines := strings.Split(strings.ReplaceAll(value, `\n`, "\n"), "\n"); len(lines) > 1 {
		for _, line := range lines {
			if len(line) >= shortestWord {
				plain, _ := unescape(line)
				c.addSpelling(line)
				c.addSpelling(plain)
			}
		}
	}
}

func (c *Collector) addSpelling(value string) {
	value = strings.TrimSpace(value)
	for len(value) > 2*pieceBytes {
		end := pieceBytes
		for end > pieceBytes-utf8.UTFMax && !utf8.RuneStart(value[end]) {
			end--
		}
		c.values, value = append(c.values, value[:end]), value[end:]
	}
	if value != "" {
		c.values = append(c.values, value)
	}
}

// TypedUnknown notes that text was typed which nobody reported. Whatever an error quotes from the page
// could then be that text, and is hidden.
func (c *Collector) TypedUnknown() { c.typedUnknown = true }

// FromURL adds a URL's password, and those query and fragment values that a search by position could miss.
func (c *Collector) FromURL(url string) {
	if start, end := passwordIn(url); end > start {
		c.Typed(url[start:end])
	}
	findInParameters(url, true, func(start, end int) {
		if value := url[start:end]; len(value) >= shortestSoughtURLValue || strings.ContainsAny(value, urlEnders) {
			c.Typed(value)
		}
	})
}

// FromError adds the typed text that a call log or a source snippet shows.
func (c *Collector) FromError(message string) {
	findTypedArguments(message, func(start, end int) { c.Typed(message[start:end]) })
	if strings.Contains(message, "toHaveValue") {
		findPageText(message, func(start, end int) { c.shown = append(c.shown, message[start:end]) })
	}
}

// Secrets ends the collecting.
func (c *Collector) Secrets() *Secrets {
	if c.typedUnknown {
		for _, value := range c.shown {
			c.Typed(value)
		}
	}
	slices.Sort(c.values)
	return newSecrets(slices.Compact(c.values), c.typedUnknown)
}
