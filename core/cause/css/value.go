package css

import (
	"iter"
	"strconv"
	"strings"
)

// Functions nested deeper than this are taken as they are, which keeps the work linear.
const maxNesting = 8

// Split cuts text at each separator that is outside brackets and strings, and trims the pieces.
func Split(text, separators string) []string {
	var pieces []string
	for start := 0; start < len(text); {
		end := start + wordLength(text[start:], separators)
		if piece := strings.TrimSpace(text[start:end]); piece != "" {
			pieces = append(pieces, piece)
		}
		start = end + 1
	}
	return pieces
}

func wordLength(text, separators string) int {
	depth, quote := 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case depth <= 0 && strings.IndexByte(separators, c) >= 0:
			return i
		}
	}
	return len(text)
}

// Rewrite passes each word, string and function call through change. It goes into the calls that stay the same.
func Rewrite(value string, change func(word string) string) string {
	var out strings.Builder
	rewrite(&out, value, change, 0)
	return out.String()
}

func rewrite(out *strings.Builder, value string, change func(string) string, nesting int) {
	for value != "" {
		length := max(1, wordLength(value, " ,/\n\t"))
		word := value[:length]
		value = value[length:]
		changed := change(word)
		name, inside, call := strings.Cut(word, "(")
		if changed != word || !call || nesting == maxNesting || !strings.HasSuffix(inside, ")") || strings.HasSuffix(name, "url") {
			out.WriteString(changed)
			continue
		}
		out.WriteString(name + "(")
		rewrite(out, inside[:len(inside)-1], change, nesting+1)
		out.WriteByte(')')
	}
}

// Variables gives the custom properties that a value refers to.
func Variables(value string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest, found := value, true; found; {
			if _, rest, found = strings.Cut(rest, "var("); found {
				end := strings.IndexAny(rest, ",)")
				if end < 0 || !yield(strings.TrimSpace(rest[:end])) {
					return
				}
				rest = rest[end:]
			}
		}
	}
}

// Length reads a word such as "1.5px" in the given unit.
func Length(word, unit string) (float64, bool) {
	digits, ok := strings.CutSuffix(word, unit)
	if !ok || digits == "" || digits[len(digits)-1] > '9' {
		return 0, false
	}
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil || number > 1e9 || number < -1e9 {
		return 0, false
	}
	return number, true
}

// Px is the value as a length, or 0.
func Px(value string) float64 {
	length, _ := Length(value, "px")
	return length
}

// Declaration is one property of a rule, as it was written: it may be a shorthand or a custom property.
type Declaration struct {
	Name, Value string
	Important   bool
}

// Custom reports whether a property's name is that of a custom property.
func Custom(name string) bool { return strings.HasPrefix(name, "--") }

// Declarations reads the inside of a rule.
func Declarations(block string) (list []Declaration) {
	for _, text := range Split(block, ";") {
		name, value, _ := strings.Cut(text, ":")
		value, important := strings.CutSuffix(value, "!important")
		if value = strings.TrimSpace(value); value != "" {
			list = append(list, Declaration{strings.TrimSpace(name), value, important})
		}
	}
	return list
}
