package frommaps

import (
	"slices"

	"stepglass/core/cause"
	"stepglass/core/cause/frommaps/edits"
	"stepglass/core/cause/pagemap"
	"stepglass/core/image/raster"
	"stepglass/core/render/text"
)

// elementAt gives the smallest element of a subtree that holds nearly all of a box.
func elementAt(m *pagemap.Map, root int32, box raster.Box) int32 {
	best, least := root, -1
	for node := root; node < m.Nodes[root].End; node++ {
		n := &m.Nodes[node]
		if n.Away || n.IsText() || n.IsPseudo() {
			continue
		}
		own := m.Pixels(n.Box)
		if n.Clipped {
			own = own.Intersect(m.Pixels(n.Clip))
		}
		shared, area := own.Grow(2).Intersect(box), own.Width*own.Height
		if !own.Empty() && !shared.Empty() && 10*shared.Width*shared.Height >= 8*box.Width*box.Height && (least < 0 || area <= least) {
			best, least = node, area
		}
	}
	return best
}

// masks gives selectors that cover the nodes. Where there are too many, it gives their parents'.
func masks(m *pagemap.Map, nodes []int32) []string {
	for i, node := range nodes {
		nodes[i] = m.Element(node)
	}
	for {
		slices.Sort(nodes)
		// A mask on the whole page would settle nothing.
		nodes = slices.DeleteFunc(nodes, func(node int32) bool { return node == 0 || m.Nodes[node].Parent == 0 })
		var outermost []int32
		for _, node := range nodes {
			if len(outermost) == 0 || node >= m.Nodes[outermost[len(outermost)-1]].End {
				outermost = append(outermost, node)
			}
		}
		if len(outermost) <= maxMasks {
			return m.Selectors(outermost)
		}
		nodes = nodes[:0]
		for _, node := range outermost {
			nodes = append(nodes, m.Element(m.Nodes[node].Parent))
		}
	}
}

// Locate names the element under causes that were found without maps. Their keys stay as they are.
func Locate(m *pagemap.Map, causes []cause.Cause) cause.Findings {
	const maxLookups = 300
	var changed []int32
	for i := range causes {
		c := &causes[i]
		if c.Kind == cause.Noise || c.Kind == cause.Size || len(c.Regions) == 0 {
			continue
		}
		first := len(changed)
		for _, region := range c.Regions[:max(0, min(len(c.Regions), maxLookups-first))] {
			changed = append(changed, elementAt(m, 0, region))
		}
		if len(changed) > first && changed[first] > 0 && m.Nodes[changed[first]].Parent > 0 {
			c.Element = text.Cut(text.Printable(m.Name(changed[first])), longestElement)
			c.Text += " · " + c.Element
		}
	}
	return cause.Findings{Causes: causes, Masks: masks(m, changed)}
}

// Environment gives the cause for two maps whose environments differ, over the whole of an image.
func Environment(expected, actual *pagemap.Map, size raster.Size) cause.Cause {
	edit := edits.Environment(expected.Environment, actual.Environment)
	edit.Regions = []raster.Box{{Width: size.Width, Height: size.Height}}
	return finish(edit.Cause, "", edit.Identity...)
}
