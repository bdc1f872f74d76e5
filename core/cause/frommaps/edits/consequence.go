package edits

import (
	"math"
	"slices"
	"strings"

	"stepglass/core/cause/css"
	"stepglass/core/cause/pagemap"
)

func (f *finder) changeOf(node int32, property string) Change {
	if node != pagemap.None {
		for _, change := range f.Changes[node] {
			if change.Property == property {
				return change
			}
		}
	}
	return Change{}
}

// consequenceOf gives the edits of the change that this one follows from, if there is one.
func (f *finder) consequenceOf(place Place, change *Change) []*Edit {
	declared := f.new.declared(place.New, css.Parts(change.Property)[0])
	parent := f.NewAnchor(place.New)
	told := slices.ContainsFunc(css.Parts(change.Property), func(part string) bool { return f.new.declared(place.New, part) == "inherit" })
	inherits := told || css.Inherited(change.Property)
	if above := f.changeOf(parent, change.Property); inherits && above.Edits != nil &&
		(told || above.From == change.From && above.To == change.To || scaledAlike(*change, above) || change.Property == "font-weight" && declared != "") {
		return above.Edits
	}
	// Styles have some inherited properties only where they show, so the ancestors between may have none.
	for at := parent; inherits && declared == "" && at != pagemap.None && f.New.Value(f.New.Nodes[at].Style, change.Property) == ""; at = f.NewAnchor(at) {
		if edits := f.ruleEdits(Place{f.ToOld[at], at}, change); edits != nil {
			f.tell(place, []Change{{Property: change.Property, From: change.From, To: change.To, Edits: edits}})
			return edits
		}
	}
	if colour := f.changeOf(place.New, "color"); colour.Edits != nil && len(colour.From) >= 7 && len(colour.To) >= 7 &&
		(strings.ReplaceAll(change.From, colour.From, colour.To) == change.To || strings.Contains(strings.ToLower(declared), "currentcolor")) {
		return colour.Edits
	}
	// Lengths in em and in rem, and sizes such as "smaller".
	for _, node := range []int32{place.New, parent, 0} {
		if size := f.changeOf(node, "font-size"); size.Edits != nil && (scaledAlike(*change, size) || node == place.New && strings.Contains(declared, "em")) {
			return size.Edits
		}
	}
	// A lone "monospace" has a smaller default size, and some units measure letters.
	if font := f.changeOf(place.New, "font-family"); font.Edits != nil && (strings.Contains(declared, "ch") || strings.Contains(declared, "ex")) {
		return font.Edits
	}
	if change.Property == "font-size" && (f.Old.Value(f.Old.Nodes[place.Old].Style, "font-family") == "monospace") != (f.New.Value(f.New.Nodes[place.New].Style, "font-family") == "monospace") {
		return f.changeOf(place.New, "font-family").Edits
	}
	// The children of a flex or grid container, and what floats or is positioned, become blocks.
	byContainer := change.Property == "display" || change.Property == "min-width" || change.Property == "min-height"
	if byContainer {
		container := parent
		for container > 0 && f.New.Value(f.New.Nodes[container].Style, "display") == "contents" {
			container = f.NewAnchor(container)
		}
		for _, other := range []Change{f.changeOf(container, "display"), f.changeOf(place.New, "position"), f.changeOf(place.New, "float")} {
			if other.Edits != nil {
				return other.Edits
			}
		}
	}
	if inherits || byContainer {
		return f.otherParent(place)
	}
	return nil
}

// otherParent gives the edit that put a node under another parent, if any did.
func (f *finder) otherParent(place Place) []*Edit {
	old, new := f.Old.Nodes[place.Old].Parent, f.New.Nodes[place.New].Parent
	switch {
	case new == pagemap.None || f.ToOld[new] == old:
		return nil
	case f.ToOld[new] == pagemap.None:
		return f.Own[new]
	case old != pagemap.None && f.Removed[old] != nil:
		return []*Edit{f.Removed[old]}
	}
	return f.Own[place.New]
}

// scaledAlike reports whether each length in a change either stayed or grew as the single length of another did.
func scaledAlike(change, size Change) bool {
	ratio := css.Px(size.To) / css.Px(size.From)
	from, to := css.Split(change.From, " ,"), css.Split(change.To, " ,")
	if len(from) != len(to) || !(ratio > 0) {
		return false
	}
	for i := range from {
		before, ok := css.Length(from[i], "px")
		if from[i] != to[i] && (!ok || math.Abs(before*ratio-css.Px(to[i])) > 0.02) {
			return false
		}
	}
	return true
}
