package edits

import (
	"maps"
	"slices"
	"strings"

	"stepglass/core/cause"
	"stepglass/core/cause/css"
	"stepglass/core/cause/pagemap"
)

// variableUse is a custom property with the nodes that declare it.
type variableUse struct {
	Place
	name string
}

// variableEdits follows the variables in a value that stayed the same, to the declarations that did not.
func (f *finder) variableEdits(place Place, value string, depth int) (edits []*Edit) {
	for name := range css.Variables(value) {
		from, to := f.old.variable(place.Old, name, 0), f.new.variable(place.New, name, 0)
		if from == to || depth == maxVariableDepth {
			continue
		}
		oldNode, old := f.old.define(place.Old, name)
		newNode, new := f.new.define(place.New, name)
		use := variableUse{Place{oldNode, newNode}, name}
		if _, done := f.variables[use]; !done {
			f.variables[use] = nil
			if old.Declaration != nil && new.Declaration != nil && old.Value == new.Value {
				f.variables[use] = f.variableEdits(use.Place, new.Value, depth+1)
			} else {
				f.variables[use] = []*Edit{f.variableEdit(place, use, old, new, Change{Property: name, From: from, To: to})}
			}
		}
		edits = appendNew(edits, f.variables[use]...)
	}
	return edits
}

func (f *finder) variableEdit(user Place, use variableUse, old, new pagemap.Winner, change Change) *Edit {
	if token := f.tokenFor(asColour(change.From), asColour(change.To), false); token != nil {
		return token
	}
	// Of two ancestors, the nearer one's declaration is the one that came or went.
	place, came := user, use.Old == pagemap.None || use.New != pagemap.None && (use.New > f.ToNew[use.Old] || use.New == f.ToNew[use.Old] && new.Rank >= old.Rank)
	if came && f.ToOld[use.New] != pagemap.None {
		place = Place{f.ToOld[use.New], use.New}
	} else if !came && f.ToNew[use.Old] != pagemap.None {
		place = Place{use.Old, f.ToNew[use.Old]}
	} else if edits := f.otherParent(user); edits != nil {
		return edits[0]
	}
	edit := f.declarationEdit(place, old, new, came)
	// A change of class is better told by what it does.
	if edit.Kind == cause.Style && edit.note == "" && edit.Edit == "" {
		edit.word(change, 0)
		if place.New == 0 && !css.Stateful(edit.Element) {
			edit.Element = ""
		}
	}
	return edit
}

// token is a custom property of the root that has another value.
type token struct {
	Change
	colour bool
}

func asColour(value string) string {
	if colour, ok := css.TokenColour(value); ok {
		return colour.String()
	}
	return value
}

// findTokens lists the root's changed custom properties, the best names first.
func (f *finder) findTokens() {
	const maxTokens = 500
	winners, before := f.new.winnersOf(0), f.old.winnersOf(0)
	var ranked [4][]token
	for _, name := range slices.Sorted(maps.Keys(winners)) {
		old, new := before[name], winners[name]
		if !css.Custom(name) || old.Declaration == nil || old.Value == new.Value || old.Rule.Selector != new.Rule.Selector {
			continue
		}
		from, to := asColour(f.old.variable(0, name, 0)), asColour(f.new.variable(0, name, 0))
		isColour := len(from) == 7 && len(to) == 7 && from[0] == '#' && to[0] == '#'
		if rank := tokenRank(name); from != to && len(ranked[rank]) < maxTokens && (isColour || new.Rule.Computed) {
			ranked[rank] = append(ranked[rank], token{Change{Property: name, From: from, To: to}, isColour})
		}
	}
	f.tokens = slices.Concat(ranked[:]...)
}

// tokenRank puts a name for a role, such as --primary, before those that repeat its value.
func tokenRank(name string) int {
	words := strings.Split(name, "-")
	has := func(some ...string) bool {
		return slices.ContainsFunc(some, func(word string) bool { return slices.Contains(words, word) })
	}
	switch {
	case has("rgb"):
		return 3
	case has("blue", "indigo", "purple", "pink", "red", "orange", "yellow", "green", "teal", "cyan", "white", "black", "gray", "grey"):
		return 2
	case has("primary", "brand", "accent") && len(words) <= 4:
		return 0
	}
	return 1
}

// tokenFor finds a token by its values. A build copies a colour into many rules, and those are still one edit.
// Other values are too common to go by, unless there is no rule to ask.
func (f *finder) tokenFor(from, to string, anyValue bool) *Edit {
	f.steps += len(f.tokens)
	for _, t := range f.tokens {
		if t.colour && from != to && strings.Contains(from, t.From) && strings.ReplaceAll(from, t.From, t.To) == to || anyValue && from == t.From && to == t.To {
			identity := []string{"token", t.From, t.To}
			if !t.colour {
				identity[0] = t.Property
			}
			edit := f.edit(cause.Style, "", identity...)
			edit.word(t.Change, 0)
			return edit
		}
	}
	return nil
}
