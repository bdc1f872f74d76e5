// Package mask hides two classes of text. A secret is hidden wherever it stands: it is known by its value, in any usual
// spelling, or by its look or its name. Other typed text is hidden only where it is typed and as a field's value.
package mask

import (
	"strings"
)

// Placeholder stands for any secret, whatever its length.
const Placeholder = "•••"

// Secrets is what to hide, ready for searching.
type Secrets struct {
	*sought
	typed []string
	// essences is made from typed on first need.
	essences                    map[string]bool
	typedUnknown, secretUnknown bool
	secretsOnly                 bool
	// sent seeks typed text by value, and is made on first need.
	sent  *Secrets
	names map[string]nameKind
}

func newSecrets(learned Learned) *Secrets {
	return &Secrets{sought: soughtFor(learned.Secrets), typed: learned.Typed, typedUnknown: learned.TypedUnknown}
}

// WithoutTyped hides only the secrets.
func (s *Secrets) WithoutTyped() *Secrets { return &Secrets{sought: s.sought, secretsOnly: true} }

// Mask replaces everything that should be hidden in a text without ANSI codes.
func (s *Secrets) Mask(text string) string { return replace(text, s.find(text)) }

// MaskName is for a name that must stay the same from run to run. It loses only the known secrets that are no plain words.
func (s *Secrets) MaskName(name string) string {
	var found spans
	s.findByValue(name, func(start, end int) {
		if !isWords(name[start:end]) {
			found.add(start, end)
		}
	})
	return replace(name, found.merged())
}

// OccurIn says whether a known secret is in the text, as it is or escaped as in JSON.
func (s *Secrets) OccurIn(text string) (occur bool) {
	s.spellings.find(text, func(int, int) { occur = true })
	return occur
}

func (s *Secrets) find(text string) []replacement {
	var found spans
	holds := classesIn(text)
	s.findByValue(text, found.add)
	findTokens(text, func(start, end int, _ bool) { found.add(start, end) })
	if holds&urlMark != 0 {
		findInURLs(text, s.secretsOnly, found.add)
	}
	if holds&callMark != 0 && !s.secretsOnly {
		findTypedArguments(text, func(start, end int, _ string) { found.add(start, end) })
	}
	if holds&lineMark != 0 {
		findNamedStrings(text, found.add)
		findHeaders(text, func(start, end int, _ string) { found.add(start, end) })
		s.findFieldValues(text, found.add)
	}
	merged := found.merged()
	if len(merged) > 1 {
		markDifferences(text, merged)
	}
	return merged
}

func (s *Secrets) findByValue(text string, hide func(start, end int)) {
	if len(s.spellings.values) == 0 {
		return
	}
	s.spellings.find(text, hide)
	s.findRegrouped(text, hide)
	if classesIn(text)&escapeMark == 0 {
		return
	}
	if plain, origins := unescape(text); plain != text {
		s.spellings.find(plain, func(start, end int) {
			// The plain form has lost its lines, so a stack frame is known only in the original.
			from, to := int(origins[start]), int(origins[end])
			if text[from:to] != plain[start:end] || !inStackFrame(text[:from], text[to:]) {
				hide(from, to)
			}
		})
	}
}

func (s *Secrets) findFieldValues(text string, hide func(start, end int)) {
	findInSnapshot(text, func(start, end int, label string) {
		// A combobox is as often a list to choose from.
		isTyped := !s.secretsOnly && (s.typedUnknown || !strings.HasPrefix(label, "combobox") || end > start && s.wasTyped(text[start:end], true))
		if isTyped || IsSecretField(label, "") {
			hide(start, end)
		}
	})
	findQuotations(text, func(q quotation) {
		isField := q.origin == fromField && !isChoice(q.field)
		switch value := text[q.start:q.end]; {
		case isField && IsSecretField(q.field, value):
		case s.secretsOnly:
			return
		case isField && s.typedUnknown, q.received && s.secretUnknown:
		case q.origin == fromPageText || !s.wasTyped(value, isField):
			return
		}
		hide(q.start, q.end)
	})
}

// The marks without which a search cannot find anything. Most titles have none, and skip it.
const (
	urlMark = 1 << iota
	callMark
	lineMark
	escapeMark
)

var classes = [256]uint8{
	'?': urlMark, '#': urlMark, '@': urlMark,
	'(': callMark,
	':': lineMark, '=': lineMark, '<': lineMark,
	'\\': escapeMark, '%': escapeMark, '&': escapeMark, '+': escapeMark | lineMark,
	'\n': escapeMark | lineMark, '\r': escapeMark, '\t': escapeMark, 0xe2: escapeMark,
}

func classesIn(text string) (holds uint8) {
	i := 0
	for ; i+4 <= len(text); i += 4 {
		holds |= classes[text[i]] | classes[text[i+1]] | classes[text[i+2]] | classes[text[i+3]]
	}
	for ; i < len(text); i++ {
		holds |= classes[text[i]]
	}
	return holds
}
