package check

import (
	"slices"
	"strings"

	"stepglass/core/cause/css"
	"stepglass/core/cause/frommaps/edits"
	"stepglass/core/cause/pagemap"
	"stepglass/core/image/raster"
)

// slack is the rounding of layout, in the map's units.
const slack = 2

// What happened to a node's box.
const (
	displaced = 1 << iota
	widened
	heightened
	// stirred is set where a child has another box or place within the node, or came or went.
	stirred
	// stirredInFlow leaves out the children that are positioned against something else.
	stirredInFlow
	// shifted is set where the node has another place within its parent.
	shifted
	// pushed is set where an edit in the subtree changed a box, and free where one on an ancestor may change any.
	pushed
	free
	// loose is set where an edit can account for a change of the node's size and of its children's places.
	loose
	// open is set where some children are outside the capture, and with them whatever edits they have.
	open
	resized = widened | heightened
)

type push struct {
	edit *edits.Edit
	node int32
}

// boxes knows, by new node, what layout did.
type boxes struct {
	*edits.List
	flags    []uint16
	pushes   []push
	strained []int32
}

func differ(a, b int32) bool { return a-b > slack || b-a > slack }

func (b *boxes) is(node int32, flags uint16) bool {
	return node != pagemap.None && b.flags[node]&flags != 0
}

func (b *boxes) value(node int32, property string) string {
	return b.New.Value(b.New.Nodes[node].Style, property)
}

func (b *boxes) outOfFlow(node int32) bool {
	position := b.value(node, "position")
	return !b.New.Nodes[node].IsText() && (position == "absolute" || position == "fixed" || position == "sticky" || b.New.Nodes[node].IsPseudo())
}

func compareBoxes(list *edits.List) *boxes {
	b := &boxes{List: list, flags: make([]uint16, len(list.New.Nodes))}
	for node := range b.New.Nodes {
		b.measure(int32(node))
	}
	b.findPushes()
	b.findStrains()
	return b
}

func (b *boxes) measure(node int32) {
	new, parent := &b.New.Nodes[node], b.NewAnchor(node)
	if b.ToOld[node] == pagemap.None {
		if new.Away {
			b.flags[parent] |= open
		}
		return
	}
	old := &b.Old.Nodes[b.ToOld[node]]
	if new.Away || old.Away {
		b.flags[node] |= open
		b.flags[max(0, parent)] |= open
	}
	// A browser puts what has no box at all, such as <wbr>, in the viewport's corner.
	if new.Boxless() || old.Boxless() || new.End == node+1 && new.Box.Width|new.Box.Height|old.Box.Width|old.Box.Height == 0 {
		return
	}
	set := func(flag uint16, when bool) {
		if when {
			b.flags[node] |= flag
		}
	}
	set(displaced, differ(old.Box.X, new.Box.X) || differ(old.Box.Y, new.Box.Y))
	set(widened, differ(old.Box.Width, new.Box.Width) || !slices.EqualFunc(old.Lines, new.Lines, func(x, y pagemap.Rect) bool {
		return !differ(x.Width, y.Width) && !differ(x.X-old.Box.X, y.X-new.Box.X)
	}))
	set(heightened, differ(old.Box.Height, new.Box.Height))
	if parent == pagemap.None {
		return
	}
	from, to := b.Old.Nodes[b.ToOld[parent]].Box, b.New.Nodes[parent].Box
	set(shifted, differ(old.Box.X-from.X, new.Box.X-to.X) || differ(old.Box.Y-from.Y, new.Box.Y-to.Y))
	if b.is(node, shifted|resized) {
		b.flags[parent] |= stirred
		if !b.outOfFlow(node) {
			b.flags[parent] |= stirredInFlow
		}
	}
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

// isField is true where a text's box is that of a control or a pseudo-element, and not that of its letters.
func (b *boxes) isField(node int32) bool {
	n := &b.New.Nodes[node]
	return n.IsPseudo() || n.Tag == "input" || n.Tag == "select" || n.Tag == "textarea"
}

// conclude keeps the pushes and strains that show.
func (b *boxes) conclude(s *scan, result *Result) {
	shows := func(node int32) bool {
		old := b.ToOld[node]
		return s.changedIn(b.New.Pixels(b.New.Nodes[node].Box)) || old != pagemap.None && s.changedIn(b.Old.Pixels(b.Old.Nodes[old].Box))
	}
	for _, p := range b.pushes {
		// What an edit pushes may be far from it, but is not above its parent.
		top := b.New.Pixels(b.New.Nodes[max(0, b.NewAnchor(p.node))].Box).Y
		below := raster.Box{Y: top, Width: s.width, Height: len(s.firstChange) - top}
		inReach := s.reflowed && b.New.Pixels(b.New.Nodes[p.node].Box).Y < s.new.size.Height
		if !result.Pushed[p.edit] && (shows(p.node) || inReach && s.changedIn(below)) {
			result.Pushed[p.edit] = true
		}
	}
	first, anyMoved := int32(pagemap.None), s.old.size != s.new.size
	for i := range b.New.Nodes {
		node, n := int32(i), &b.New.Nodes[i]
		if b.is(node, displaced) && !n.IsText() && !n.IsPseudo() && !n.Away && len(b.Changes[node]) == 0 {
			result.Moved++
		}
		anyMoved = anyMoved || b.is(node, displaced|resized) && !n.Away && (!b.is(node, open) || b.is(node, displaced))
		if first == pagemap.None && s.reflowed && b.is(node, displaced|resized) && !b.is(node, open) && shows(node) {
			first = node
		}
	}
	if !s.reflowed || !anyMoved {
		return
	}
	result.Strained = slices.DeleteFunc(b.strained, func(node int32) bool { return !shows(node) })
	if b.Environment != nil && b.is(0, stirred|resized|open) && (len(result.Pushed) == 0 || b.Old.Viewport != b.New.Viewport) {
		result.Pushed[b.Environment] = true
	}
	// Things moved, and nothing in the capture moved them.
	if len(result.Pushed)+len(result.Strained) == 0 {
		result.Strained = []int32{max(0, first)}
	}
}
