package edits

import (
	"slices"
	"strings"

	"stepglass/core/cause"
	"stepglass/core/cause/css"
	"stepglass/core/render/text"
)

// classChange is an element that has other classes, apart from generated ones.
type classChange struct {
	node         int32
	lost, gained []string
	above        *classChange
}

func (f *finder) findClassChanges() {
	for i := range f.New.Nodes {
		node := &f.New.Nodes[i]
		if i > 0 {
			f.reclassed[i] = f.reclassed[node.Parent]
		}
		if !f.both(int32(i)) || f.Old.Nodes[f.ToOld[i]].Classes == node.Classes {
			continue
		}
		old, new := f.Old.Nodes[f.ToOld[i]].StableClasses(), node.StableClasses()
		if f.steps += len(old) * len(new); f.steps > maxSteps {
			return
		}
		if change := (&classChange{int32(i), without(old, new), without(new, old), f.reclassed[i]}); len(change.lost)+len(change.gained) > 0 {
			f.reclassed[i] = change
		}
	}
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(class string) bool { return slices.Contains(some, class) })
}

func (f *finder) classChangeIn(node int32, selector string) *classChange {
	for change := f.reclassed[node]; change != nil && f.steps <= maxSteps; change = change.above {
		f.steps += (len(change.lost) + len(change.gained)) * (1 + len(selector)/16)
		if slices.ContainsFunc(slices.Concat(change.lost, change.gained), func(class string) bool { return css.NamesClass(selector, class) }) {
			return change
		}
	}
	return nil
}

func (f *finder) classEdit(change *classChange) *Edit {
	name, lost, gained := f.New.Name(change.node), strings.Join(change.lost, " "), strings.Join(change.gained, " ")
	edit := f.edit(cause.Style, name, "class", lost, gained, name).at(Place{f.ToOld[change.node], change.node})
	edit.placed = true
	switch lost, gained = text.Cut(lost, longestQuote), text.Cut(gained, longestQuote); {
	case lost == "":
		edit.note = "class " + gained + " added"
	case gained == "":
		edit.note = "class " + lost + " removed"
	default:
		edit.note = "class " + lost + " → " + gained
	}
	return edit
}
