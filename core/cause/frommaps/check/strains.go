package check

import (
	"slices"
	"strings"

	"stepglass/core/cause/css"
	"stepglass/core/cause/frommaps/edits"
	"stepglass/core/cause/pagemap"
)

// findStrains finds the boxes that changed out of the reach of every edit.
func (b *boxes) findStrains() {
	for i := range b.New.Nodes {
		node, parent := int32(i), b.New.Nodes[i].Parent
		if b.is(parent, free) {
			b.flags[node] |= free
		}
		if b.is(node, pushed|free|open) || b.is(parent, loose) && (b.ToOld[node] == pagemap.None || b.givesWay(node, parent)) ||
			len(b.pushes) > 0 && b.outOfFlow(node) && b.is(node, resized) {
			b.flags[node] |= loose
		}
	}
	// The deepest strain is the one that the others follow from.
	below := make([]bool, len(b.flags))
	for node := int32(len(b.flags)) - 1; node >= 0; node-- {
		n := &b.New.Nodes[node]
		strained := !b.is(node, loose) && b.is(node, resized|stirredInFlow) && !n.IsPseudo()
		if strained && !below[node] {
			b.strained = append(b.strained, node)
		}
		if n.Parent != pagemap.None && (strained || below[node]) {
			below[n.Parent] = true
		}
	}
	slices.Reverse(b.strained)
}

// givesWay reports whether a node's box may follow from a change in its parent's.
func (b *boxes) givesWay(node, parent int32) bool {
	n := &b.New.Nodes[node]
	if n.IsText() {
		// A line keeps its width, but for a space at either end, unless its letters change or it wraps.
		old := &b.Old.Nodes[b.ToOld[node]]
		return len(n.Lines) != 1 || len(old.Lines) != 1 || n.Hidden || n.Cut || old.Cut || b.New.Nodes[parent].End == node+1 && b.isField(parent) ||
			slices.ContainsFunc(b.Changes[parent], func(c edits.Change) bool { return css.Moves(c.Property) }) ||
			float64(max(n.Box.Width-old.Box.Width, old.Box.Width-n.Box.Width)) < 1.3*pagemap.Unit*css.Px(b.value(node, "font-size"))
	}
	display := b.value(node, "display")
	if display == "inline" || display == "contents" || strings.HasPrefix(display, "table-") {
		return true
	}
	return b.is(node, widened) || b.is(node, heightened) &&
		(b.value(parent, "display") != "block" || b.value(node, "height") != "auto" || b.value(node, "min-height") != "0px")
}
