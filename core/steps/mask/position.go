package mask

import (
	"iter"
	"strings"
)

// findInLines finds what fields hold in a page's snapshot, and credentials in a request's log.
func findInLines(text string, hide func(start, end int)) {
	for at, line := range lines(text) {
		content := strings.TrimLeft(line, " -+'")
		if label, value, labelled := strings.Cut(content, ": "); labelled && isCredentialHeader(label) {
			hide(unquoted(value, at+len(line)))
		} else if labelled && isField(label) {
			hide(unquoted(fieldValue(content), at+len(line)))
		} else if _, quoted, found := strings.Cut(line, `"- `); found {
			// An error quotes a whole snapshot as one string. All from its first field on is hidden.
			for rest := quoted; found; _, rest, found = strings.Cut(rest, "- ") {
				if label, _, _ := strings.Cut(rest[:min(len(rest), longestRole)], ":"); isField(label) {
					end := at + len(strings.TrimSuffix(line, `"`))
					hide(at+len(line)-len(fieldValue(rest)), end)
					break
				}
			}
		}
	}
}

// findPageText finds whatever a failure quotes from the page, and the value that toHaveValue expected.
func findPageText(text string, hide func(start, end int)) {
	comparesValue := strings.Contains(text, "toHaveValue")
	inString := false
	for at, line := range lines(text) {
		end := at + len(line)
		content := strings.TrimLeft(line, " -+")
		quote := strings.IndexByte(content, '"')
		_, element, showsElement := strings.Cut(content, "resolved to <")
		switch {
		case inString:
			rest, closes := strings.CutSuffix(line, `"`)
			hide(at, at+len(rest))
			inString = !closes
		case showsElement:
			if _, rest, found := strings.Cut(element, ` value="`); found {
				value, _, _ := strings.Cut(rest, `"`)
				hide(end-len(rest), end-len(rest)+len(value))
			}
			if from, to := strings.IndexByte(element, '>')+1, strings.LastIndex(element, "</"); to > from {
				hide(end-len(element)+from, end-len(element)+to)
			}
		case strings.HasPrefix(content, "Received") || strings.HasPrefix(content, "unexpected value") ||
			comparesValue && strings.HasPrefix(content, "Expected"):
			// A number or a flag was not typed.
			if quote >= 0 {
				hide(unquoted(content[quote:], end))
				inString = !strings.Contains(content[quote+1:], `"`)
			}
		case strings.HasPrefix(line, "+ "):
			hide(unquoted(content, end))
		}
	}
}

// lines gives each line's position, and the line without its ending.
func lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		at := 0
		for line := range strings.Lines(text) {
			if !yield(at, strings.TrimRight(line, "\r\n")) {
				return
			}
			at += len(line)
		}
	}
}

// unquoted gives the position of a value that ends at end, less any quotes around it.
func unquoted(value string, end int) (int, int) {
	if len(value) >= 2 && value[0] == '"' && value[len(value)-1] == '"' {
		return end - len(value) + 1, end - 1
	}
	return end - len(value), end
}

func isCredentialHeader(name string) bool {
	for _, ending := range [...]string{"authorization", "cookie", "api-key", "apikey", "-token", "-secret"} {
		if len(name) >= len(ending) && strings.EqualFold(name[len(name)-len(ending):], ending) {
			return !strings.Contains(name, " ")
		}
	}
	return false
}

const longestRole = len(`spinbutton "`)

func isField(label string) bool {
	role, rest, _ := strings.Cut(label, " ")
	return (role == "textbox" || role == "searchbox" || role == "spinbutton") && (rest == "" || strings.ContainsAny(rest[:1], `"[\`))
}

// fieldValue gives what follows the name in `textbox "Name: first" [active]: value`.
func fieldValue(line string) string {
	if role, rest, _ := strings.Cut(line, " "); strings.HasPrefix(rest, `"`) && !strings.HasSuffix(role, ":") {
		_, end := literalAt(rest, 0)
		line = rest[end:]
	}
	_, value, _ := strings.Cut(line, ": ")
	return value
}
