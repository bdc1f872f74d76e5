// Package paint works out from a page map what is drawn where, and in which order.
// It follows CSS's stacking closely enough for bounds, and draws nothing.
package paint

import (
	"math"
	"slices"
	"strings"

	"stepglass/core/cause/css"
	"stepglass/core/cause/pagemap"
	"stepglass/core/image/raster"
)

// Kind is how much the map knows of an item's pixels.
type Kind uint8

const (
	// Flat is one colour.
	Flat Kind = iota
	// Drawn follows from the node's style: a border, a shadow, a gradient, a form control.
	Drawn
	// Adrift is drawn too, but somewhere unknown in its box, as a pseudo-element in the flow is.
	Adrift
	// Letters is a line of text.
	Letters
	// Foreign is what the map cannot see into: an image, a canvas, a video, another origin's frame.
	Foreign
)

// The parts of an element. The four sides come first, and the parts of a text are its lines.
const (
	partFill = len(Sides) + iota
	partInside
	partMarker
	partCanvas
	// The first of four.
	partCorner
)

// Item is one part of a node.
type Item struct {
	Node int32
	Part int
	Kind Kind
	// Place is the unrounded box that the item moves with.
	Place pagemap.Rect
	// Box holds all of its pixels.
	Box raster.Box
	// Colour is that of a flat item, with the opacity of its ancestors.
	Colour css.Colour
	// Opaque is set where nothing below shows, and Obscures where words below may not be legible.
	Opaque, Obscures bool
}

// Edge reports whether the item is the strip along one side of a box.
func (i *Item) Edge() bool { return i.Kind == Drawn && i.Part < len(Sides) }

// Corner reports whether the item is where a rounded box cuts what is in it.
func (i *Item) Corner() bool { return i.Kind == Drawn && i.Part >= partCorner }

// Inside reports whether the item is all that an element draws within its box, as a control or an inline SVG does.
func (i *Item) Inside() bool { return i.Kind == Drawn && i.Part == partInside }

// Inherited is what a node's ancestors and its own style do to all that it draws.
type Inherited struct {
	Opacity           float64
	Blurred, Filtered bool
	warped            bool
	// rounded is how far from its corners the nearest rounded clip may cut, in the image's pixels.
	rounded int
	smear   float64
}

// Scene is a page's items from the bottom to the top.
type Scene struct {
	Items []Item
	// Inherited has an entry for each node.
	Inherited []Inherited

	m     *pagemap.Map
	frame raster.Box
	facts []*facts
	// onCanvas marks each body whose background fills its whole document.
	onCanvas map[int32]bool
}

// Of lays out the map of an image of that size.
func Of(m *pagemap.Map, size raster.Size) *Scene {
	s := &Scene{
		m: m, frame: raster.Box{Width: size.Width, Height: size.Height}, onCanvas: map[int32]bool{},
		facts: make([]*facts, len(m.Styles)+1), Inherited: make([]Inherited, len(m.Nodes)),
	}
	for i := range m.Nodes {
		node, own := &m.Nodes[i], Inherited{Opacity: 1}
		if node.Parent != pagemap.None {
			own = s.Inherited[node.Parent]
		}
		if f := s.factsOf(int32(i)); !node.IsText() {
			own = Inherited{own.Opacity * f.opacity, own.Blurred || f.blurs, own.Filtered || f.filtered, own.warped || f.warped, own.rounded, own.smear + f.smear}
			if f.clips {
				own.rounded = s.pixels(f.corner(node.Box))
			}
		}
		s.Inherited[i] = own
	}
	s.Items = append(s.Items, Item{Part: -1, Box: s.frame, Colour: css.Colour{255, 255, 255, 255}, Opaque: true})
	s.paintContext(0)
	for _, child := range m.Children(0) {
		if mask := &m.Nodes[child]; mask.Tag == pagemap.MaskTag {
			s.add(Item{Node: child, Part: partInside, Kind: Drawn, Place: mask.Box, Box: m.Pixels(mask.Box), Opaque: true, Obscures: true})
		}
	}
	return s
}

// Invisible reports whether the node itself draws nothing, whatever its style.
func (s *Scene) Invisible(node int32) bool {
	return s.m.Nodes[node].Away || s.factsOf(node).invisible || s.Inherited[node].Opacity == 0
}

func (s *Scene) factsOf(node int32) *facts {
	style := s.m.Nodes[node].Style
	if s.facts[style+1] == nil {
		f := factsOf(s.m, style)
		s.facts[style+1] = &f
	}
	return s.facts[style+1]
}

func (s *Scene) add(item Item) {
	node, inherited := &s.m.Nodes[item.Node], s.Inherited[item.Node]
	if inherited.warped || inherited.Filtered {
		item.Box, item.Opaque = item.Box.Grow(s.pixels(inherited.smear)+1), false
		item.Kind = max(item.Kind, Drawn)
	}
	if node.Clipped {
		clip := s.m.Pixels(node.Clip)
		item.Box = item.Box.Intersect(clip)
		// What is below shows where a rounded corner cuts the item.
		if r := s.Inherited[max(0, node.Parent)].rounded; item.Kind == Flat && r > 0 {
			if inner := item.Box.Intersect(clip.Grow(-r)); inner.Width < item.Box.Width && inner.Height < item.Box.Height {
				item.Kind, item.Opaque = Drawn, false
			}
		}
	}
	if item.Box = item.Box.Intersect(s.frame); !item.Box.Empty() {
		s.Items = append(s.Items, item)
	}
}

func (s *Scene) pixels(length float64) int {
	return int(math.Ceil(max(0, min(length, 1e6)) * float64(s.m.Scale) / 1000))
}

func (s *Scene) paintNode(index int32) {
	node, f := &s.m.Nodes[index], s.factsOf(index)
	if node.Tag == "html" {
		s.paintCanvas(index)
	}
	if s.Invisible(index) || node.Tag == pagemap.MaskTag || s.m.Value(node.Style, "display") == "contents" && !node.IsText() {
		return
	}
	box := s.m.Pixels(node.Box)
	whole := Item{Node: index, Part: partInside, Kind: Drawn, Place: node.Box, Box: box}
	switch {
	case node.IsText():
		for n, line := range node.Lines {
			item := Item{Node: index, Part: n, Kind: Letters, Place: line, Box: s.m.Pixels(line).Grow(s.pixels(f.letterReach))}
			if s.m.Nodes[node.Parent].IsPseudo() {
				// An icon often overflows a box that has been made to fit it.
				item.Kind, item.Box = Adrift, item.Box.Grow(s.pixels(f.fontSize))
			}
			s.add(item)
		}
		return
	case s.adrift(index):
		if node.Tag == "::marker" {
			whole.Box = s.markerBox(box, f)
		}
		if f.background[3] > 0 || f.textured || f.insetShadow || f.inward != [4]float64{} || f.outward != [4]float64{} ||
			node.Content != "" || node.Tag == "::marker" {
			whole.Kind, whole.Box = Adrift, whole.Box.Grow(s.pixels(slices.Max(f.outward[:]))+2)
			s.add(whole)
		}
		return
	}
	s.paintBox(index, box, f)
	if f.marker {
		s.add(Item{Node: index, Part: partMarker, Kind: Adrift, Place: node.Box, Box: s.markerBox(box, f)})
	}
	// A custom element with nothing in it keeps its shadow tree closed.
	empty := node.End == index+1
	switch node.Tag {
	case "svg", "math", "input", "select", "textarea", "button", "progress", "meter":
		whole.Box = box.Grow(s.pixels(2))
		s.add(whole)
	case "img", "canvas", "video", "audio", "object", "embed", "iframe", "frame":
		if empty {
			whole.Kind, whole.Obscures, whole.Place = Foreign, s.Inherited[index].Opacity > 0.5, s.contentBox(node)
			whole.Box = s.m.Pixels(whole.Place)
			s.add(whole)
		}
	default:
		if f.insetShadow || f.frosts || node.Content != "" || empty && strings.Contains(node.Tag, "-") {
			whole.Obscures = f.frosts
			s.add(whole)
		}
	}
}

func (s *Scene) contentBox(node *pagemap.Node) pagemap.Rect {
	var in [4]int32
	for i, side := range Sides {
		in[i] = int32(pagemap.Unit * (css.Px(s.m.Value(node.Style, "border-"+side+"-width")) + css.Px(s.m.Value(node.Style, "padding-"+side))))
	}
	box := node.Box
	return pagemap.Rect{X: box.X + in[3], Y: box.Y + in[0], Width: box.Width - in[1] - in[3], Height: box.Height - in[0] - in[2]}
}

func (s *Scene) markerBox(box raster.Box, f *facts) raster.Box {
	reach := s.pixels(3 * f.fontSize)
	return raster.Box{X: box.X - reach, Y: box.Y, Width: box.Width + 2*reach, Height: min(box.Height, reach)}
}
