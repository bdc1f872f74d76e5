package mask

import "strings"

// findInSnapshot finds what fields hold in a page's ARIA snapshot. A field's label has its role and name.
func findInSnapshot(text string, hide func(start, end int, label string)) {
	// A field with a placeholder has its value on a line of its own below it.
	parent, parentIndent := "", 0
	for at, line := range lines(text) {
		content := strings.TrimLeft(line, " -+'")
		indent, end := len(line)-len(content), at+len(line)
		if indent <= parentIndent {
			parent = ""
		}
		if value, isText := strings.CutPrefix(content, "text: "); isText && parent != "" {
			start, end := unquoted(value, end)
			hide(start, end, parent)
		} else if label, _, labelled := strings.Cut(content, ":"); labelled && isField(label) {
			value := fieldValue(content)
			parent, parentIndent = content[:len(content)-len(value)], len(strings.TrimSuffix(line[:indent], "'"))
			start, end := unquoted(value, end)
			hide(start, end, parent)
		} else if _, quoted, found := strings.Cut(line, `"- `); found {
			// An error quotes a whole snapshot as one string. All from its first field on is hidden.
			for rest := quoted; found; _, rest, found = strings.Cut(rest, "- ") {
				if label, _, _ := strings.Cut(rest[:min(len(rest), longestRole)], ":"); isField(label) {
					hide(end-len(fieldValue(rest)), at+len(strings.TrimSuffix(line, `"`)), rest)
					break
				}
			}
		}
	}
}

const longestRole = len(`spinbutton "`)

func isField(label string) bool {
	role, rest, _ := strings.Cut(label, " ")
	return (role == "textbox" || role == "searchbox" || role == "spinbutton" || role == "combobox") &&
		(rest == "" || strings.ContainsAny(rest[:1], `"[\`))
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
