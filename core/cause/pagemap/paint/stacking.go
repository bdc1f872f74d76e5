package paint

import "slices"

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
