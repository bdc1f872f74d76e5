package label

import (
	"cmp"
	"strconv"
	"strings"

	"stepglass/core/render/text"
	"stepglass/core/steps/step"
)

// Locators inside has, and, or are described to this depth.
const deepestNesting = 3

// element is one link of a locator's chain.
type element struct {
	position, name, conditions string
	// worded is true when it is known by text on the page, and not only by a role or selector.
	worded bool
}

func (e element) String() string { return join(e.position, " ", e.name) + e.conditions }

type chain []element

// target names the element that a locator finds, and the container that says most about where it is.
func (w wording) target(locator string, depth int) string {
	if locator == "" {
		return ""
	}
	if depth > deepestNesting {
		return "…"
	}
	links := make(chain, 0, 4)
	if step.StartsLocator(locator) {
		links = w.readCalls(links, locator, depth)
	} else {
		links = w.readSelector(links, locator, depth)
	}
	if len(links) == 0 {
		return w.name(locator)
	}
	last := len(links) - 1
	if last == 0 {
		return links[0].String()
	}
	container := links[last-1]
	for _, link := range links[:last] {
		if link.worded {
			container = link
		}
	}
	return links[last].String() + " in " + container.String()
}

// readCalls reads getByRole('row', { name: 'Ann' }).locator('td').first().
func (w wording) readCalls(links chain, locator string, depth int) chain {
	for rest := locator; rest != ""; {
		var call string
		call, rest = cutOutside(rest, ".")
		method, arguments, _ := strings.Cut(strings.TrimSuffix(call, ")"), "(")
		first, options := cutOutside(arguments, ", ")
		switch method {
		case "getByRole":
			links = append(links, element{})
			// A name, which comes first among the options, takes the role's place.
			if !strings.HasPrefix(options, "{ name: ") {
				links[len(links)-1].name = w.literal(first)
			}
		case "locator", "frameLocator":
			if step.StartsLocator(first) {
				links = append(links, element{name: w.target(first, depth+1)})
			} else {
				links = w.readSelector(links, unquote(first), depth)
			}
		case "first":
			links.place("0")
		case "last":
			links.place("-1")
		case "nth":
			links.place(first)
		case "and", "or":
			links.narrow(method, w.target(first, depth+1))
		case "filter":
			options = first
		default:
			if strings.HasPrefix(method, "getBy") {
				links = append(links, element{name: w.literal(first), worded: true})
			}
		}
		for options = strings.TrimSuffix(strings.TrimPrefix(options, "{ "), " }"); options != ""; {
			var option string
			option, options = cutOutside(options, ", ")
			key, value, _ := strings.Cut(option, ": ")
			w.applyOption(links, key, value, depth)
		}
	}
	return links
}

// readSelector reads CSS, XPath and Playwright's own `internal:role=row[name="Ann"i] >> td >> nth=0`.
func (w wording) readSelector(links chain, selector string, depth int) chain {
	for rest := selector; rest != ""; {
		var part string
		part, rest = cutOutside(rest, " >> ")
		engine, value, _ := strings.Cut(strings.TrimPrefix(part, "internal:"), "=")
		switch engine {
		case "role":
			role, _, _ := strings.Cut(value, "[")
			links = append(links, element{name: w.name(role)})
			if _, name, named := strings.Cut(value, "[name="); named {
				w.applyOption(links, "name", name, depth)
			}
		case "attr", "testid":
			_, value, _ = strings.Cut(value, "=")
			fallthrough
		case "text", "label", "data-testid":
			links = append(links, element{name: w.literal(value), worded: true})
		case "nth":
			links.place(value)
		case "has-text", "has-not-text":
			w.applyOption(links, engine, value, depth)
		case "has", "has-not", "and", "or":
			w.applyOption(links, engine, unquote(value), depth)
		case "control", "visible", "describe":
		case "css", "xpath":
			part = value
			fallthrough
		default:
			links = append(links, element{name: w.name(part)})
		}
	}
	return links
}

func (w wording) applyOption(links chain, key, value string, depth int) {
	switch key {
	case "name":
		if len(links) > 0 {
			links[len(links)-1] = element{name: w.literal(value), worded: true}
		}
	case "hasText", "has-text":
		links.narrow("with", w.literal(value))
	case "hasNotText", "has-not-text":
		links.narrow("without", w.literal(value))
	case "has":
		links.narrow("with", w.target(value, depth+1))
	case "hasNot", "has-not":
		links.narrow("without", w.target(value, depth+1))
	case "and", "or":
		links.narrow(key, w.target(value, depth+1))
	}
}

func (c chain) narrow(word, what string) {
	// What is past a label's length would be cut anyway.
	if len(c) > 0 && len(c[len(c)-1].conditions) < 4*longestLabel {
		c[len(c)-1].conditions += " " + word + " " + what
		c[len(c)-1].worded = true
	}
}

func (c chain) place(index string) {
	if n, err := strconv.Atoi(index); err == nil && len(c) > 0 {
		c[len(c)-1].position = ordinal(n)
	}
}

func ordinal(index int) string {
	switch {
	case index == 0:
		return "first"
	case index == -1:
		return "last"
	case index < -1:
		return ordinal(-(index + 1)) + " last"
	}
	n, suffix := uint(index)+1, ""
	if n%10 <= 3 && n%100/10 != 1 {
		suffix = [...]string{"", "st", "nd", "rd"}[n%10]
	}
	return strconv.FormatUint(uint64(n), 10) + cmp.Or(suffix, "th")
}

func (w wording) name(s string) string { return quote(w.masker.Text(s)) }

// literal shows a string in double quotes and a regular expression between slashes, without its flags.
func (w wording) literal(s string) string {
	if strings.HasPrefix(s, "/") {
		return "/" + text.Cut(w.masker.Text(s[1:step.LiteralEnd(s, 0)]), longestName) + "/"
	}
	return w.name(unquote(s))
}
