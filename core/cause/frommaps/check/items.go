package check

import (
	"strings"

	"stepglass/core/cause"
	"stepglass/core/cause/css"
	"stepglass/core/cause/frommaps/edits"
	"stepglass/core/cause/pagemap"
	"stepglass/core/cause/pagemap/paint"
)

// fate is what became of an item, or where a new one came from.
type fate struct {
	// partner is the item in the other image, or None.
	partner int32
	dx, dy  int
	// blurred is set for a move by part of a pixel, and stretched for another size.
	blurred, stretched bool
	// redrawn has the edits after which nothing can be said of the item's pixels.
	redrawn []*edits.Edit
	// recoloured has the changes of colour, which leave its shapes as they were.
	recoloured []edits.Change
	// faded has the edits of opacity on it and above it.
	faded []*edits.Edit
}

// pairItems fills in where each item went. What the edits do to it is found only when needed.
func (s *scan) pairItems() {
	type part struct {
		node int32
		part int
	}
	s.partners = make([]int32, len(s.old.Items))
	inOld := make(map[part]int32, len(s.old.Items))
	for i, item := range s.old.Items {
		s.partners[i], inOld[part{item.Node, item.Part}] = pagemap.None, int32(i)
	}
	s.fates = make([]fate, len(s.new.Items))
	for i := range s.new.Items {
		item, f := &s.new.Items[i], &s.fates[i]
		partner, ok := inOld[part{s.ToOld[item.Node], item.Part}]
		f.partner = pagemap.None
		if ok {
			before := &s.old.Items[partner]
			from, to := s.Old.Pixels(before.Place), s.New.Pixels(item.Place)
			f.partner, s.partners[partner], f.dx, f.dy = partner, int32(i), to.X-from.X, to.Y-from.Y
			f.blurred = !s.New.WholePixels(item.Place.X-before.Place.X) || !s.New.WholePixels(item.Place.Y-before.Place.Y)
			f.stretched = differ(item.Place.Width, before.Place.Width) || differ(item.Place.Height, before.Place.Height) || item.Kind != before.Kind
			switch item.Kind {
			case paint.Foreign:
				// Images are drawn on whole pixels.
				f.stretched = from.Width != to.Width || from.Height != to.Height
			case paint.Letters:
				f.stretched = f.stretched || s.boxes.is(item.Node, widened)
			case paint.Adrift:
				f.stretched = f.stretched || s.boxes.is(s.New.Element(item.Node), stirred|pushed)
			case paint.Flat, paint.Drawn:
			}
		}
		s.addEffects(f, item)
	}
}

// addEffects notes what the edits do to an item. Its node must be a new one, though the item may be gone.
func (s *scan) addEffects(f *fate, item *paint.Item) {
	node := &s.New.Nodes[item.Node]
	if item.Part < 0 {
		return
	}
	for _, edit := range s.Own[item.Node] {
		if edit.Kind != cause.Moved {
			f.redrawn = append(f.redrawn, edit)
		}
	}
	styled := item.Node
	if node.IsText() {
		styled = node.Parent
	}
	for _, change := range s.Changes[styled] {
		switch {
		case change.Property == "opacity" || !draws(change, item, node, s.boxes.isField(styled)):
		case isColour(change.Property) && item.Kind != paint.Foreign && node.Tag != "input" && node.Tag != "select" && node.Tag != "progress":
			f.recoloured = append(f.recoloured, change)
		default:
			f.redrawn = append(f.redrawn, change.Edits...)
		}
	}
	for at := s.acting[styled]; at != pagemap.None; at = s.actingAbove(at) {
		for _, change := range s.Changes[at] {
			s.steps++
			switch {
			case change.Property == "opacity":
				f.faded = append(f.faded, change.Edits...)
			case item.Kind == paint.Foreign && (node.Tag != "img" || change.Property != "filter" && change.Property != "transform"):
			case actsOnSubtree(change):
				f.redrawn = append(f.redrawn, change.Edits...)
			}
		}
	}
}

func actsOnSubtree(change edits.Change) bool {
	return css.ActsOnSubtree(change.Property) || change.Declared && !css.Sized(change.Property)
}

// findActing notes, for each node, the nearest one at or above it with a change that acts on a whole subtree.
func (s *scan) findActing() {
	s.acting = make([]int32, len(s.New.Nodes))
	for i := range s.acting {
		s.acting[i] = s.actingAbove(int32(i))
		for _, change := range s.Changes[i] {
			if actsOnSubtree(change) {
				s.acting[i] = int32(i)
			}
		}
	}
}

func (s *scan) actingAbove(node int32) int32 {
	if parent := s.New.Nodes[node].Parent; parent != pagemap.None {
		return s.acting[parent]
	}
	return pagemap.None
}

func isColour(property string) bool {
	return strings.HasSuffix(property, "color") && property != "accent-color"
}

// draws reports whether a property has a say in how an item looks, apart from its box.
func draws(change edits.Change, item *paint.Item, node *pagemap.Node, inField bool) bool {
	property := change.Property
	has := func(prefixes ...string) bool {
		for _, prefix := range prefixes {
			if strings.HasPrefix(property, prefix) {
				return true
			}
		}
		return false
	}
	switch {
	case property == "visibility":
		return true
	case item.Kind == paint.Foreign:
		// A canvas may have been drawn anew at the same time, and only an image's name says that it was not.
		return node.Tag == "img" && (has("object-", "border-radius") || change.Declared)
	case item.Kind == paint.Letters:
		// A field's words move inside their box.
		return css.ShapesLetters(property) || inField && css.Moves(property)
	case item.Kind == paint.Adrift:
		return true
	case item.Inside():
		return !has("margin-", "min-", "max-", "flex-")
	case item.Edge() || item.Corner():
		return has("border-", "outline-", "box-shadow", "background-", "display")
	}
	return has("background-", "display") || item.Kind != paint.Flat && has("border-")
}

// fateOfOld is for an old item that has no partner.
func (s *scan) fateOfOld(item paint.Item) *fate {
	f := &fate{partner: pagemap.None}
	if s.ToNew[item.Node] != pagemap.None {
		item.Node = s.ToNew[item.Node]
		s.addEffects(f, &item)
	} else if s.Removed[item.Node] != nil {
		f.redrawn = []*edits.Edit{s.Removed[item.Node]}
	}
	return f
}
