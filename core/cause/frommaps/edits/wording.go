package edits

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"stepglass/core/cause/pagemap"
	"stepglass/core/cause/pagemap/paint"
	"stepglass/core/render/text"
)

// Lengths are in characters.
const (
	longestQuote = 40
	longestWords = 30
	// A long text is shown from about this far before its first difference.
	leadIn = 12
)

// quote spells an icon font's letters as CSS does, since no terminal has them.
func quote(words string) string {
	var out strings.Builder
	for _, r := range words {
		if unicode.Is(unicode.Co, r) {
			out.WriteString(`\` + strconv.FormatInt(int64(r), 16))
		} else {
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// aroundDifference shortens two long texts to where they part.
func aroundDifference(from, to string) (string, string) {
	a, b := []rune(from), []rune(to)
	start := 0
	for start < len(a) && start < len(b) && a[start] == b[start] {
		start++
	}
	if max(len(a), len(b)) > longestQuote && start > 2*leadIn {
		start -= leadIn
		start += 1 + slices.Index(a[start:start+leadIn], ' ')
		from, to = "…"+string(a[start:]), "…"+string(b[start:])
	}
	return text.Cut(from, longestQuote), text.Cut(to, longestQuote)
}

// wordsIn gives the first words of a subtree.
func wordsIn(m *pagemap.Map, node int32) string {
	const nodesLookedAt = 200
	words := ""
	for inner := node; inner < min(m.Nodes[node].End, node+nodesLookedAt) && len(words) < 4*longestWords; inner++ {
		// A pseudo-element's text is mostly an icon.
		if n := &m.Nodes[inner]; n.IsText() && n.Content != "" && (n.Parent == node || !m.Nodes[n.Parent].IsPseudo()) {
			words += " " + n.Content
		}
	}
	return text.Cut(strings.TrimSpace(words), longestWords)
}

// describe gives `button "Cancel"`, or a selector for what has no words.
func describe(m *pagemap.Map, node int32) string {
	words, name := wordsIn(m, node), m.Nodes[node].Tag
	switch {
	case m.Nodes[node].IsText():
		return strings.TrimSuffix("text "+quote(words), ` ""`)
	case words == "":
		return m.Name(node)
	case name == "div" || name == "span":
		name = m.Name(node)
	}
	return name + " " + quote(words)
}

// family is the shorthand under which changes to several sides are told as one.
func family(property string) string {
	for _, box := range []string{"margin", "padding", "border", "outline"} {
		if strings.HasPrefix(property, box+"-") && !slices.Contains([]string{"border-radius", "border-collapse", "border-spacing"}, property) {
			return box
		}
	}
	return property
}

// telling lists first the properties that say most about a change of several.
var telling = []string{"checked", "display", "background-color", "color", "background-image", "font-size", "font-weight", "padding", "margin", "border"}

// summarize tells an element's changes as one property, with its two values.
func (f *finder) summarize(place Place, changes []Change) (lead Change, others int) {
	rank := func(change Change) uint { return uint(slices.Index(telling, family(change.Property))) }
	lead = changes[0]
	families := map[string][]string{}
	for _, change := range changes {
		families[family(change.Property)] = append(families[family(change.Property)], change.Property)
		if rank(change) < rank(lead) {
			lead = change
		}
	}
	name := family(lead.Property)
	if changed := families[name]; len(changed) > 1 && !lead.Declared {
		var longhands []string
		lead.Property, longhands = shorthand(name, changed)
		lead.From, lead.To = joinValues(f.Old, place.Old, name, longhands), joinValues(f.New, place.New, name, longhands)
	}
	if lead.Declared {
		// The values are those of the declaration, which may be a shorthand.
		for _, winner := range []pagemap.Winner{f.new.winnersOf(place.New)[lead.Property], f.old.winnersOf(place.Old)[lead.Property]} {
			if winner.Declaration != nil {
				lead.Property = winner.Name
				return lead, 0
			}
		}
	}
	return lead, len(families) - 1
}

// shorthand gives the narrowest name that covers what changed, and the longhands whose values stand for it.
func shorthand(family string, changed []string) (name string, longhands []string) {
	switch family {
	case "outline":
		return family, []string{"outline-width", "outline-style", "outline-color"}
	case "border":
		parts := strings.Split(changed[0]+"--", "-")
		side, aspect := "border-"+parts[1], "-"+parts[2]
		all := func(test func(string, string) bool, part string) bool {
			return !slices.ContainsFunc(changed, func(property string) bool { return !test(property, part) })
		}
		if all(strings.HasSuffix, aspect) {
			return family + aspect, changed[:1]
		}
		if all(strings.HasPrefix, side) {
			family = side
		}
		return family, []string{side + "-width", side + "-style", side + "-color"}
	}
	for _, side := range paint.Sides {
		longhands = append(longhands, family+"-"+side)
	}
	return family, longhands
}

func joinValues(m *pagemap.Map, node int32, family string, longhands []string) string {
	var values []string
	for _, longhand := range longhands {
		values = append(values, m.Value(m.Nodes[node].Style, longhand))
	}
	if family == "margin" || family == "padding" {
		// CSS repeats the right for the left, the top for the bottom, and the top for the right.
		for len(values) > 1 && values[len(values)-1] == values[max(0, len(values)-3)] {
			values = values[:len(values)-1]
		}
	} else if len(values) > 1 && values[1] == "" {
		return "none"
	}
	return strings.TrimSpace(strings.Join(values, " "))
}

// word gives a style edit its text, unless it has one.
func (e *Edit) word(change Change, others int) {
	if e.Edit != "" {
		return
	}
	spell := func(value string) string {
		switch value {
		case "":
			return "unset"
		case "#00000000":
			return "transparent"
		}
		return value
	}
	e.Property, e.From, e.To = change.Property, spell(change.From), spell(change.To)
	from, to := aroundDifference(e.From, e.To)
	e.Edit = e.Property + " " + from + " → " + to
	if others > 0 {
		e.Edit += " and more"
	}
	if e.note != "" {
		e.Edit += " (" + e.note + ")"
	}
}
