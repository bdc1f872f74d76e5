package check

import (
	"slices"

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
