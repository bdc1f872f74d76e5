package check

import (
	"slices"
	"strings"

	"stepglass/core/cause/css"
	"stepglass/core/cause/frommaps/edits"
	"stepglass/core/cause/pagemap"
)

type push struct {
	edit *edits.Edit
	node int32
}

// findPushes finds the edits that can change a box, where one did change.
func (b *boxes) findPushes() {
	add := func(node int32, all ...*edits.Edit) {
		for _, edit := range all {
			b.pushes = append(b.pushes, push{edit, node})
			for at := node; at != pagemap.None && !b.is(at, pushed); at = b.New.Nodes[at].Parent {
				b.flags[at] |= pushed
			}
		}
	}
	for i := range b.New.Nodes {
		node := int32(i)
		for _, change := range b.Changes[node] {
			if css.Moves(change.Property) && b.answers(node, change) {
				add(node, change.Edits...)
				if change.Declared || change.Property == "transform" {
					b.flags[node] |= free
				}
			}
		}
		if b.ToOld[node] != pagemap.None && b.is(node, resized) {
			add(node, b.Own[node]...)
		} else if b.Moved[node] && b.is(node, displaced) {
			add(b.NewAnchor(node), b.Own[node]...)
		}
		if b.Moved[node] {
			add(b.ToNew[b.OldAnchor(b.ToOld[node])], b.Own[node][:min(1, len(b.Own[node]))]...)
		}
	}
	for _, edit := range b.Edits {
		for _, place := range edit.Places {
			var m *pagemap.Map
			var node, anchor int32
			switch {
			case place.Old == pagemap.None:
				m, node, anchor = b.New, place.New, b.NewAnchor(place.New)
			case place.New == pagemap.None:
				m, node, anchor = b.Old, place.Old, b.ToNew[b.OldAnchor(place.Old)]
			default:
				continue
			}
			if b.is(anchor, stirred|resized|open) && takesRoom(m, node, edit.Wraps) {
				add(anchor, edit)
			} else if edit.Wraps {
				b.flags[anchor] |= loose
			}
		}
	}
	if b.Environment != nil {
		b.flags[0] |= free
	}
}

// answers reports whether the boxes changed in a way in which this property could have changed them.
func (b *boxes) answers(node int32, change edits.Change) bool {
	if b.is(node, resized|stirred) {
		return true
	}
	n, parent := &b.New.Nodes[node], b.NewAnchor(node)
	// Text is laid out inside, and what has no box of its own acts on its parent's.
	if n.IsPseudo() || b.value(node, "display") == "inline" {
		if b.is(parent, resized|stirred) {
			return true
		}
	}
	placing := change.Declared || strings.HasPrefix(change.Property, "margin-") || slices.Contains([]string{
		"top", "right", "bottom", "left", "position", "float", "display", "order", "align-self", "vertical-align", "transform",
	}, change.Property)
	// A margin collapses through each ancestor that shares its edge.
	for strings.HasPrefix(change.Property, "margin-") && parent > 0 && !b.is(parent, resized|stirred) {
		if outer := b.New.Nodes[parent].Box; differ(outer.Y, n.Box.Y) && differ(outer.Y+outer.Height, n.Box.Y+n.Box.Height) {
			break
		}
		parent = b.NewAnchor(parent)
	}
	return placing && (b.is(node, displaced) || b.is(parent, resized|stirred))
}

// takesRoom is false for an empty box, and for a plain block around blocks.
func takesRoom(m *pagemap.Map, node int32, wrapper bool) bool {
	n := &m.Nodes[node]
	value := func(node int32, property string) string { return m.Value(m.Nodes[node].Style, property) }
	for _, property := range []string{"margin-top", "margin-bottom", "margin-left", "padding-top", "padding-bottom", "padding-left", "border-top-width"} {
		if css.Px(value(node, property)) != 0 && !n.IsText() {
			return true
		}
	}
	if !wrapper {
		return n.Box.Width > 0 && n.Box.Height > 0 || value(n.Parent, "display") != "block"
	}
	if value(node, "display") == "contents" {
		return false
	}
	children := m.Children(node)
	for _, child := range children {
		if m.Nodes[child].IsText() || value(child, "display") != "block" {
			return true
		}
	}
	return value(node, "display") != "block" || value(n.Parent, "display") != "block" && len(children) > 1 || n.Box.Width != m.Nodes[node+1].Box.Width
}
