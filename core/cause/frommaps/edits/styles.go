package edits

import (
	"maps"
	"slices"
	"strings"

	"stepglass/core/cause"
	"stepglass/core/cause/css"
	"stepglass/core/cause/pagemap"
)

// findStyles goes from the root down, since a change may follow from an ancestor's.
func (f *finder) findStyles() {
	// otherRules is set where a node or an ancestor has other declarations, which may be custom properties.
	otherRules := make([]bool, len(f.New.Nodes))
	for i := 0; i < len(f.New.Nodes) && f.steps <= maxSteps; i++ {
		node, place := &f.New.Nodes[i], Place{f.ToOld[i], int32(i)}
		otherRules[i] = i > 0 && otherRules[node.Parent] || place.Old == pagemap.None
		if !f.both(place.New) || node.IsText() {
			continue
		}
		otherRules[i] = otherRules[i] || !slices.EqualFunc(f.old.rulesOf(place.Old), f.new.rulesOf(place.New), func(a, b int32) bool {
			f.steps++
			return f.old.spelt[a] == f.new.spelt[b]
		})
		changes := slices.Clone(f.computedChanges(f.Old.Nodes[place.Old].Style, node.Style))
		if otherRules[i] {
			changes = append(changes, f.declaredChanges(place)...)
		}
		if len(changes) > 0 {
			f.steps += 20 * len(changes)
			f.explain(place, changes)
		}
	}
}

var (
	// states are what a selector can depend on, and are kept among an element's properties.
	states = []string{"checked", "disabled", "open", "type"}
	// Other properties of an element can follow from these.
	explainedFirst = slices.Concat(states, []string{"font-size", "font-family", "color", "position", "float"})
)

func (f *finder) computedChanges(old, new int32) []Change {
	changes, done := f.styles[[2]int32{old, new}]
	if done {
		return changes
	}
	f.steps += len(f.New.Properties) / 4
	add := func(property string) {
		if from, to := f.Old.Value(old, property), f.New.Value(new, property); from != to {
			changes = append(changes, Change{Property: property, From: from, To: to})
		}
	}
	for _, property := range f.New.Properties {
		add(property)
	}
	for _, property := range f.Old.Properties {
		if !f.New.Has(property) {
			add(property)
		}
	}
	var first, rest []Change
	for _, property := range explainedFirst {
		if at := slices.IndexFunc(changes, func(c Change) bool { return c.Property == property }); at >= 0 {
			first = append(first, changes[at])
		}
	}
	for _, change := range changes {
		if !slices.Contains(explainedFirst, change.Property) {
			rest = append(rest, change)
		}
	}
	changes = append(first, rest...)
	f.styles[[2]int32{old, new}] = changes
	return changes
}

// declaredChanges compares the rules for the properties that the styles do not have.
func (f *finder) declaredChanges(place Place) (changes []Change) {
	untyped := f.Old.Nodes[place.Old].Untyped || f.New.Nodes[place.New].Untyped
	longhands := map[string]bool{}
	for _, longhand := range slices.Concat(f.old.unrecorded(place.Old, untyped), f.new.unrecorded(place.New, untyped)) {
		longhands[longhand] = true
	}
	for _, longhand := range slices.Sorted(maps.Keys(longhands)) {
		if from, to := f.old.declared(place.Old, longhand), f.new.declared(place.New, longhand); from != to && (!isDefault(longhand, from) || !isDefault(longhand, to)) {
			changes = append(changes, Change{Property: longhand, From: from, To: to, Declared: true})
		}
	}
	return changes
}

// isDefault is true of what a browser fills in when it has to write a shorthand out.
func isDefault(longhand, value string) bool {
	return slices.Contains([]string{"", "initial", "inherit", "unset", "normal", "none"}, value) || value == "auto" && !strings.HasPrefix(longhand, "margin-")
}

func (s *side) unrecorded(node int32, untyped bool) []string {
	key := ruleSetUse{s.Nodes[node].RuleSet, untyped}
	longhands, done := s.lacking[key]
	if !done {
		for longhand := range s.winnersOf(node) {
			if !css.Custom(longhand) && (!css.Computed(css.Whole(longhand)) || untyped && css.Sized(longhand)) {
				longhands = append(longhands, longhand)
			}
		}
		s.lacking[key] = longhands
	}
	*s.steps += len(longhands)
	return longhands
}

// explain gives each of an element's changes its edits.
func (f *finder) explain(place Place, changes []Change) {
	f.Changes[place.New] = changes
	direct := make([][]*Edit, len(changes))
	for i := range changes {
		change := &changes[i]
		if direct[i] = f.ruleEdits(place, change); direct[i] != nil {
			change.Edits = direct[i]
		} else {
			change.Edits = f.consequenceOf(place, change)
		}
	}
	// What no rule accounts for is an edit in a sheet that could not be read, or by a script or an attribute.
	for i := range changes {
		change := &changes[i]
		if change.Edits != nil {
			continue
		}
		var kin []Change
		for _, other := range changes {
			if family(other.Property) != family(change.Property) {
				continue
			}
			// A border's width is 0 until it has a style.
			kin = append(kin, other)
			if other.Edits != nil && (family(other.Property) == "border" || change.From == "" || change.To == "") {
				change.Edits = other.Edits
			}
		}
		if change.Edits == nil && (change.From != "" && change.To != "" || change.Declared) {
			direct[i] = []*Edit{f.editWithoutRule(place, kin)}
			change.Edits = direct[i]
		}
	}
	made := slices.Clone(changes)
	for i := range made {
		made[i].Edits = direct[i]
	}
	f.tell(place, made)
}

// tell adds a place to the edits that were made there. An edit is worded by what it does at its first place.
func (f *finder) tell(place Place, changes []Change) {
	var edits []*Edit
	for _, change := range changes {
		edits = append(edits, change.Edits...)
	}
	for _, edit := range edits {
		if edit.Kind != cause.Style {
			continue
		}
		if !edit.placed {
			edit.at(place)
		}
		if edit.Edit == "" {
			edit.word(f.summarize(place, slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !slices.Contains(c.Edits, edit) })))
		}
	}
}

func (f *finder) editWithoutRule(place Place, changes []Change) *Edit {
	lead, _ := f.summarize(place, changes)
	old, new, name := &f.Old.Nodes[place.Old], &f.New.Nodes[place.New], f.New.Name(place.New)
	if token := f.tokenFor(lead.From, lead.To, true); token != nil {
		return token
	}
	// Browsers give no text for a shorthand that has a variable and is partly overridden.
	if edit := f.viaVariable[[2]string{lead.From, lead.To}]; edit != nil {
		return edit
	}
	switch {
	case !css.Computed(lead.Property) && !css.Computed(changes[0].Property):
		// A state, such as a tick, is one element's own.
		return f.edit(cause.Style, name, lead.Property, lead.From, lead.To, name, new.ID, wordsIn(f.New, max(0, new.Parent)))
	case old.Tag != new.Tag:
		edit := f.edit(cause.Style, name, "tag", old.Tag, new.Tag, name)
		edit.note = old.Tag + " → " + new.Tag
		return edit
	case f.reclassed[place.New] != nil && f.reclassed[place.New].node == place.New:
		return f.classEdit(f.reclassed[place.New])
	// Browsers' own sheets differ.
	case f.Environment != nil && (f.Old.Browser != f.New.Browser && !f.new.partlyRead || f.Old.Viewport != f.New.Viewport || f.Old.Dark != f.New.Dark):
		return f.Environment
	}
	edit := f.edit(cause.Style, "", lead.Property, lead.From, lead.To)
	edit.pooled = true
	return edit
}
