package css

import (
	"iter"
	"strings"
)

// simpleSelectors gives a selector's names with their marks, such as "td", ".total" and ":not(.a)".
func simpleSelectors(selector string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for selector = strings.TrimLeft(selector, " >+~,"); selector != ""; selector = strings.TrimLeft(selector, " >+~,") {
			end := 1
			switch {
			case selector[0] == '[':
				end = strings.IndexByte(selector, ']') + 1
			case strings.HasPrefix(selector, "::"):
				end = 2
			}
			for end > 0 && end < len(selector) && selector[0] != '[' && !strings.ContainsRune(" >+~,.#:[", rune(selector[end])) {
				if selector[end] == '(' {
					end += wordLength(selector[end:], " >+~,.#:")
					break
				}
				if selector[end] == '\\' {
					end++
				}
				end++
			}
			if end == 0 || end > len(selector) {
				end = len(selector)
			}
			if !yield(selector[:end]) {
				return
			}
			selector = selector[end:]
		}
	}
}

// Specificity is greater for the selector that wins.
func Specificity(selector string) int { return specificity(selector, 0) }

func specificity(selector string, nesting int) (sum int) {
	const id, class, tag = 1 << 20, 1 << 10, 1
	for simple := range simpleSelectors(selector) {
		name, arguments, _ := strings.Cut(strings.TrimSuffix(simple, ")"), "(")
		switch {
		case name == "*" || name == ":where":
		case (name == ":is" || name == ":not" || name == ":has") && nesting < maxNesting:
			greatest := 0
			for _, argument := range Split(arguments, ",") {
				greatest = max(greatest, specificity(argument, nesting+1))
			}
			sum += greatest
		case simple[0] == '#':
			sum += id
		case simple[0] == '.' || simple[0] == '[' || simple[0] == ':' && !strings.HasPrefix(simple, "::"):
			sum += class
		default:
			sum += tag
		}
	}
	return min(sum, 1<<30)
}

// WithClasses gives the selector with each class renamed, or "" if one of them is given no name.
func WithClasses(selector string, rename func(string) string) string {
	renamed := selector
	for simple := range simpleSelectors(selector[:min(len(selector), 500)]) {
		if class, ok := strings.CutPrefix(simple, "."); ok {
			name := rename(class)
			if name == "" {
				return ""
			}
			renamed = strings.Replace(renamed, simple, "."+name, 1)
		}
	}
	return renamed
}

// NamesClass reports whether a selector has that class anywhere in it.
func NamesClass(selector, class string) bool {
	for rest, found := strings.ReplaceAll(selector, `\`, ""), true; found; {
		if _, rest, found = strings.Cut(rest, "."+class); found && (rest == "" || strings.ContainsRune(" >+~,.#:[)", rune(rest[0]))) {
			return true
		}
	}
	return false
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// Positional reports whether a selector depends on an element's place among its siblings, or on its children.
func Positional(selector string) bool {
	return containsAny(selector, ":nth-", ":first-", ":last-", ":only-", ":empty", ":has(", " + ", " ~ ")
}

// Stateful reports whether a selector depends on an attribute, or on what the user is doing.
func Stateful(selector string) bool {
	return containsAny(selector, "[", ":hover", ":focus", ":active", ":checked", ":disabled", ":invalid", ":user-", ":target", ":open")
}
