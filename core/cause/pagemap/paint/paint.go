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

func (s *Scene) stacked(node int32) bool {
	n := &s.m.Nodes[node]
	return !n.IsText() && !s.adrift(node) && (s.factsOf(node).stacked || n.Tag == "html")
}

// A frame's document is a context of its own.
func (s *Scene) isContext(node int32) bool {
	return s.factsOf(node).context || s.m.Nodes[node].Tag == "html"
}

func (s *Scene) adrift(node int32) bool {
	return s.m.Nodes[node].IsPseudo() && !s.factsOf(node).outOfFlow
}

func (s *Scene) paintContext(root int32) {
	// Each entry sorts by z-index, then by place in the tree. A backdrop goes just below its element.
	var layers []int
	const nodeBits = 20
	for node := root + 1; node < s.m.Nodes[root].End; node++ {
		if !s.stacked(node) {
			continue
		}
		layers = append(layers, s.factsOf(node).z<<nodeBits|int(node))
		if s.isContext(node) {
			node = s.m.Nodes[node].End - 1
		}
	}
	slices.Sort(layers)
	paintLayers := func(layers []int) {
		for _, layer := range layers {
			if node := int32(layer & (1<<nodeBits - 1)); s.m.Nodes[node].Tag == "::backdrop" {
				continue
			} else if s.isContext(node) {
				s.paintContext(node)
			} else {
				s.paintNode(node)
				s.paintFlow(node)
			}
		}
	}
	if last := s.m.Nodes[root].End - 1; s.m.Nodes[last].Tag == "::backdrop" && s.m.Nodes[last].Parent == root {
		s.paintNode(last)
	}
	below, _ := slices.BinarySearch(layers, 0)
	s.paintNode(root)
	paintLayers(layers[:below])
	s.paintFlow(root)
	paintLayers(layers[below:])
}

func (s *Scene) paintFlow(parent int32) {
	// What is adrift spans its whole parent, and so goes below the siblings whose places are known.
	for _, adrift := range [2]bool{true, false} {
		for child := parent + 1; child < s.m.Nodes[parent].End; child = s.m.Nodes[child].End {
			if s.adrift(child) == adrift && !s.stacked(child) {
				s.paintNode(child)
				s.paintFlow(child)
			}
		}
	}
	s.paintCorners(parent)
}

// paintCorners marks where a rounded box cuts what is in it.
func (s *Scene) paintCorners(node int32) {
	r := s.Inherited[node].rounded
	if r == 0 || !s.factsOf(node).clips || s.m.Nodes[node].IsText() || s.Invisible(node) {
		return
	}
	for corner := range int32(4) {
		place := s.m.Nodes[node].Box
		place = pagemap.Rect{X: place.X + corner%2*place.Width, Y: place.Y + corner/2*place.Height}
		s.add(Item{Node: node, Part: partCorner + int(corner), Kind: Drawn, Place: place, Box: s.m.Pixels(place).Grow(r).Intersect(s.m.Pixels(s.m.Nodes[node].Box))})
	}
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

// paintCanvas fills a document with the background of its root, or else of its body.
func (s *Scene) paintCanvas(root int32) {
	for _, node := range append([]int32{root}, s.m.Children(root)...) {
		if f := s.factsOf(node); (node == root || s.m.Nodes[node].Tag == "body") && (f.textured || f.background[3] > 0) {
			item := s.background(node, f)
			item.Part, item.Box = partCanvas, s.frame
			if item.Kind == Flat {
				item.Place = pagemap.Rect{}
			}
			s.add(item)
			s.onCanvas[node] = true
			return
		}
	}
}

func (s *Scene) background(node int32, f *facts) Item {
	opacity := max(0, min(1, s.Inherited[node].Opacity))
	item := Item{Node: node, Part: partFill, Place: s.m.Nodes[node].Box, Colour: f.background}
	item.Colour[3] = uint8(float64(item.Colour[3]) * opacity)
	item.Opaque, item.Obscures = item.Colour[3] == 255, item.Colour.Alpha() > 0.85 || f.textured && opacity > 0.5
	if f.textured {
		item.Kind = Drawn
	}
	return item
}

// paintBox adds the background's sure inside, and a strip along each side for whatever lies about the edge.
func (s *Scene) paintBox(index int32, box raster.Box, f *facts) {
	node := &s.m.Nodes[index]
	filled := (f.textured || f.background[3] > 0) && !s.onCanvas[index]
	if !filled && f.inward == [4]float64{} && f.outward == [4]float64{} {
		return
	}
	// A quarter circle lies within three tenths of its radius from the square around it.
	radius, corner := f.corner(node.Box), 0.0
	if radius > 0 {
		corner = 0.3*radius + 1
	}
	snug := 2*radius*pagemap.Unit >= float64(min(node.Box.Width, node.Box.Height))
	var in, out [4]int
	display := s.m.Value(node.Style, "display")
	for i, edge := range [4]int32{node.Box.Y, node.Box.X + node.Box.Width, node.Box.Y + node.Box.Height, node.Box.X} {
		in[i], out[i] = s.pixels(f.inward[i]+corner), s.pixels(f.outward[i])
		// A collapsed border lies across the edge, and an edge between pixels may be rounded either way.
		if f.inward[i] > 0 && strings.HasPrefix(display, "table") || !s.m.WholePixels(edge) {
			in[i], out[i] = in[i]+1, max(out[i], s.pixels(f.inward[i]/2)+1)
		}
		// A neighbour's border may be drawn over a cell.
		if display == "table-cell" {
			in[i] = max(in[i], s.pixels(2))
		}
	}
	outer := raster.Box{X: box.X - out[3], Y: box.Y - out[0], Width: box.Width + out[3] + out[1], Height: box.Height + out[0] + out[2]}
	inner := raster.Box{X: box.X + in[3], Y: box.Y + in[0], Width: box.Width - in[3] - in[1], Height: box.Height - in[0] - in[2]}
	fill := s.background(index, f)
	// The box of an inline element spans all of its lines, of which it fills only parts.
	if display == "inline" && node.End > index+1 && float64(node.Box.Height) > 2.2*f.fontSize*pagemap.Unit {
		s.add(Item{Node: index, Part: partFill, Kind: Adrift, Place: node.Box, Box: outer})
		return
	}
	fill.Box = inner
	if filled {
		s.add(fill)
	}
	for side, strip := range [4]raster.Box{
		{X: outer.X, Y: outer.Y, Width: outer.Width, Height: inner.Y - outer.Y},
		{X: inner.Right(), Y: inner.Y, Width: outer.Right() - inner.Right(), Height: inner.Height},
		{X: outer.X, Y: inner.Bottom(), Width: outer.Width, Height: outer.Bottom() - inner.Bottom()},
		{X: outer.X, Y: inner.Y, Width: inner.X - outer.X, Height: inner.Height},
	} {
		place := node.Box
		// A strip keeps its looks when the box grows away from it, unless the corners meet.
		switch {
		case snug || inner.Empty():
		case side == 0:
			place.Height = 0
		case side == 1:
			place.X, place.Width = place.X+place.Width, 0
		case side == 2:
			place.Y, place.Height = place.Y+place.Height, 0
		case side == 3:
			place.Width = 0
		}
		s.add(Item{Node: index, Part: side, Kind: Drawn, Place: place, Box: strip, Obscures: filled && fill.Obscures && f.outward[side] == 0})
	}
}
