package edits

import (
	"slices"
	"strconv"
	"strings"

	"stepglass/core/cause"
	"stepglass/core/cause/css"
	"stepglass/core/cause/pagemap"
)

const longestSelector = 60

// ruleEdits finds the declarations that made a change: its property's own, or those of the variables in it.
func (f *finder) ruleEdits(place Place, change *Change) (edits []*Edit) {
	for _, longhand := range css.Parts(change.Property) {
		old, new := f.old.winnersOf(place.Old)[longhand], f.new.winnersOf(place.New)[longhand]
		switch {
		case old.Declaration == nil && new.Declaration == nil:
		case old.Declaration != nil && new.Declaration != nil && old.Value == new.Value && (old.Name == new.Name || old.Rule.Selector != new.Rule.Selector):
			if edits = appendNew(edits, f.variableEdits(place, new.Value, 0)...); len(edits) == 1 && strings.HasPrefix(change.To, "#") {
				f.viaVariable[[2]string{change.From, change.To}] = edits[0]
			}
		// A rule that could not show before is no news.
		case (change.From == "" || change.To == "") && !change.Declared && family(longhand) != "border":
		default:
			edit := f.tokenFor(change.From, change.To, false)
			if edit == nil {
				edit = f.declarationEdit(place, old, new, new.Rank > old.Rank || new.Rank == old.Rank && !f.old.declarations[declaration{new.Rule.Selector, new.Name, new.Value}])
			}
			edits = appendNew(edits, edit)
		}
	}
	return edits
}

func appendNew(edits []*Edit, more ...*Edit) []*Edit {
	for _, edit := range more {
		if !slices.Contains(edits, edit) {
			edits = append(edits, edit)
		}
	}
	return edits
}

// declarationEdit is for an element on which another declaration wins. If the two are of different rules,
// the stronger one came or went, since otherwise it would have won both times.
func (f *finder) declarationEdit(place Place, old, new pagemap.Winner, came bool) *Edit {
	if old.Rule != nil && new.Rule != nil && f.selectorName(place, old.Rule) == f.selectorName(place, new.Rule) {
		if old.Name != new.Name {
			return f.editOfRule(place, new.Rule, new.Name, "gained", new.Value)
		}
		return f.editOfRule(place, new.Rule, new.Name, old.Value, new.Value)
	}
	edited, other, direction := old, new, "lost"
	if came {
		edited, other, direction = new, old, "gained"
	}
	if edit := f.matchingEdit(place.New, edited.Rule, *edited.Declaration); edit != nil {
		return edit
	}
	if other.Rule != nil {
		if change := f.classChangeIn(place.New, other.Rule.Selector); change != nil {
			return f.classEdit(change)
		}
	}
	if css.Stateful(edited.Rule.Selector) {
		for _, state := range states {
			if edits := f.changeOf(place.New, state).Edits; edits != nil {
				return edits[0]
			}
		}
		// Such a rule, as for a theme or a hover, starts or stops matching as a whole.
		if !f.old.matches(place.Old, edited.Rule.Selector) || !f.new.matches(place.New, edited.Rule.Selector) {
			return f.editOfRule(place, edited.Rule, direction, f.New.Name(place.New))
		}
	}
	return f.editOfRule(place, edited.Rule, edited.Name, direction, edited.Value)
}

// editOfRule is one edit for all the selectors of a rule, and names those that match.
func (f *finder) editOfRule(place Place, rule *pagemap.Rule, what ...string) *Edit {
	name := f.selectorName(place, rule)
	identity := name
	if rule.List != 0 && name == rule.Selector {
		identity = strconv.Itoa(rule.List)
	}
	edit := f.edit(cause.Style, name, append([]string{identity}, what...)...)
	if len(edit.Element) < longestSelector && !strings.Contains(", "+edit.Element+", ", ", "+name+", ") {
		edit.Element += ", " + name
	}
	return edit
}

// matches looks at a node and its ancestors, from which it has its variables.
func (s *side) matches(node int32, selector string) bool {
	for ; node != pagemap.None; node = s.Nodes[node].Parent {
		*s.steps += 1 + len(s.rulesOf(node))
		if slices.ContainsFunc(s.rulesOf(node), func(rule int32) bool { return s.Rules[rule].Selector == selector }) {
			return true
		}
	}
	return false
}

// selectorName names the element where the selector is missing, or is made of generated classes.
func (f *finder) selectorName(place Place, rule *pagemap.Rule) string {
	if rule.Selector == "" {
		return f.New.Name(place.New) + "[style]"
	}
	if name := css.WithClasses(rule.Selector, pagemap.StableName); !strings.HasPrefix(name, ":host") && name != "" {
		return name
	}
	return f.New.Name(place.New)
}

// matchingEdit gives the edit, if there is one, through which an unchanged rule began or ceased to match a node.
func (f *finder) matchingEdit(node int32, rule *pagemap.Rule, made css.Declaration) *Edit {
	if change := f.classChangeIn(node, rule.Selector); change != nil {
		return f.classEdit(change)
	}
	if rule.Conditional && (f.Old.Viewport != f.New.Viewport || f.Old.Dark != f.New.Dark) {
		return f.Environment
	}
	// A declaration that is in only one map may be an edit of its own.
	key := declaration{rule.Selector, made.Name, made.Value}
	positional, nested := css.Positional(rule.Selector), strings.Contains(rule.Selector, " ")
	for ; node != pagemap.None && f.old.declarations[key] && f.new.declarations[key] && (positional || nested); node = f.NewAnchor(node) {
		f.steps++
		if f.Moved[node] {
			return f.Own[node][0]
		}
		if edits := f.otherParent(Place{f.ToOld[node], node}); edits != nil {
			return edits[0]
		}
		if positional && f.rearranged[node] != nil {
			return f.rearranged[node]
		}
	}
	return nil
}
