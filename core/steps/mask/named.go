package mask

import "strings"

// findNamedStrings finds the string in `password: 'x'`, `"api_key": "x"` and `const PW: string = process.env.PW ?? 'x'`.
func findNamedStrings(text string, hide func(start, end int)) {
	for at := 1; at < len(text); at++ {
		if !isQuote(text[at]) {
			continue
		}
		// JSON inside a quoted string has its quotes escaped.
		before, escaped := strings.CutSuffix(text[:at], `\`)
		if name := assignedName(before); name == "" || !isSecretName(name) {
			continue
		}
		start, end := literalAt(text, at)
		if length := strings.Index(text[start:end], `\"`); escaped && length >= 0 {
			end = start + length
			at = end + 1
		} else {
			at = end
		}
		if value := text[start:end]; !isAboutSecret(value) {
			hide(start, end)
		}
	}
}

// assignedName gives the name that the text ends by assigning to.
func assignedName(before string) string {
	const longestAssignment = 200
	before = strings.TrimRight(before[max(0, len(before)-longestAssignment):], " \n")
	if strings.HasSuffix(before, "??") || strings.HasSuffix(before, "||") {
		before = before[:strings.LastIndexAny(before, "=:")+1]
	}
	if !strings.HasSuffix(before, "=") && !strings.HasSuffix(before, ":") {
		return ""
	}
	before = strings.TrimSuffix(strings.TrimRight(before, "=: "), ": string")
	before = strings.TrimRight(before, `"'\`)
	start := len(before)
	for start > 0 && inWord[before[start-1]] {
		start--
	}
	return before[start:]
}

// isAboutSecret knows the selectors, routes, messages and templates that a name such as `password` also holds.
func isAboutSecret(value string) bool {
	if strings.Contains(value, "${") {
		return true
	}
	isSelector := strings.IndexAny(value, "#./[") == 0 && !strings.ContainsAny(value, digits) || strings.HasPrefix(value, "input[")
	return isSelector || strings.Contains(value, " ") && namesSecret(words(value))
}

// findHeaders finds the values in a request's log, whose headers follow a line with an arrow.
func findHeaders(text string, hide func(start, end int, name string)) {
	inHeaders := false
	for at, line := range lines(text) {
		content := strings.TrimLeft(line, " -")
		if strings.HasPrefix(content, "→ ") || strings.HasPrefix(content, "← ") {
			inHeaders = true
			continue
		}
		name, value, _ := strings.Cut(content, ":")
		isHeader := len(name) < len(content) && name != "" && wordEnd(name, 0, ".!#$%&*+^|~") == len(name) && len(content) < len(line)
		inHeaders = inHeaders && isHeader
		// Outside a log, only the name can tell. A quoted value there is source code or an object.
		value = strings.TrimLeft(value, " ")
		if inHeaders && !IsHarmlessHeader(name) || isHeader && strings.HasPrefix(strings.TrimLeft(line, " "), "- ") && value != "" && !isQuote(value[0]) && isSecretName(name) {
			hide(at+len(line)-len(value), at+len(line), name)
		}
	}
}
