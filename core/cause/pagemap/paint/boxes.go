package paint

import (
	"strings"

	"stepglass/core/cause/pagemap"
	"stepglass/core/image/raster"
)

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
