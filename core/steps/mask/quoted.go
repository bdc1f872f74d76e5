package mask

import "strings"

// origin is where a value that a failure quotes came from.
type origin uint8

const (
	// fromCode is what a test passed to expect(), which it may have read from a field.
	fromCode origin = iota
	fromField
	fromPageText
)

// quotation is a value in a failure's message.
type quotation struct {
	span
	origin origin
	// field is the locator or the element, where the message gives one.
	field string
	// received is false of what the test expected.
	received bool
}

func originOf(assertion string) origin {
	names := func(matchers ...string) bool {
		for _, matcher := range matchers {
			if strings.Contains(assertion, matcher) {
				return true
			}
		}
		return false
	}
	switch {
	case names("toHaveValue"):
		return fromField
	case names("toHaveText", "toContainText", "toHaveTitle", "toMatchAriaSnapshot", "toHaveAccessible"):
		return fromPageText
	}
	return fromCode
}

// findQuotations finds the values that failed assertions compare, and those in the elements of a call log.
func findQuotations(text string, found func(quotation)) {
	from, field := fromCode, ""
	// inString is a string that runs over lines, and inDiff is a comparison line by line.
	var inString, inDiff, received bool
	for at, line := range lines(text) {
		end := at + len(line)
		quote := func(start, end int) { found(quotation{span{start, end}, from, field, received}) }
		content := strings.TrimLeft(line, " -+")
		label, value, _ := strings.Cut(content, ": ")
		if rest, unexpected := strings.CutPrefix(content, "unexpected value "); unexpected {
			label, value = "Received", rest
		}
		switch {
		case strings.Contains(label, "expect(") || label == "Error" && strings.Contains(value, "expect("):
			from, field, inString, inDiff = originOf(content), "", false, false
		case strings.HasPrefix(content, "Call log:") || strings.HasPrefix(line, "```") || strings.HasPrefix(line, "    at "):
			inString, inDiff = false, false
		case inString:
			rest, closes := strings.CutSuffix(line, `"`)
			quote(at, at+len(rest))
			inString = !closes
		case label == "Locator":
			field = value
		case label == "Timeout":
		case strings.HasPrefix(strings.TrimLeft(line, " "), "+ Received "):
			inDiff = true
		case strings.HasPrefix(label, "Received") || strings.HasPrefix(label, "Expected"):
			// A number or a flag was not typed.
			if open := strings.IndexAny(value, `"/`); open >= 0 {
				received = label[0] == 'R'
				quote(unquoted(value[open:], end))
				inString = value[open] == '"' && !strings.Contains(value[open+1:], `"`)
			}
		case inDiff:
			received = strings.HasPrefix(strings.TrimLeft(line, " "), "+")
			value, comma := strings.CutSuffix(content, ",")
			if comma {
				end--
			}
			quote(unquoted(value, end))
		default:
			findInElements(line, at, found)
		}
	}
}

// findInElements reads previews such as `<input type="password" value="x"/>` and `<p>text</p>`.
func findInElements(line string, at int, found func(quotation)) {
	open := strings.IndexByte(line, '<')
	if open < 0 {
		return
	}
	element, end := line[open:], at+len(line)
	for before, rest, has := strings.Cut(element, ` value="`); has; before, rest, has = strings.Cut(rest, ` value="`) {
		const longestAttributes = 500
		value, after, _ := strings.Cut(rest, `"`)
		after, _, _ = strings.Cut(after[:min(len(after), longestAttributes)], ">")
		before = before[max(strings.LastIndexByte(before, '<'), 0):]
		found(quotation{span{end - len(rest), end - len(rest) + len(value)}, fromField, before + after, true})
	}
	if from, to := strings.IndexByte(element, '>')+1, strings.LastIndex(element, "</"); to > from && open > 0 {
		inside := quotation{span{at + open + from, at + open + to}, fromPageText, element[:from], true}
		if strings.HasPrefix(element, "<textarea") {
			inside.origin = fromField
		}
		found(inside)
	}
}
