package match

import "math/bits"

// score is 0 for nodes that cannot be the same one.
func (m *matcher) score(a, b int32) int {
	x, y, f, g := &m.old.Nodes[a], &m.new.Nodes[b], &m.old.features[a], &m.new.features[b]
	shared := 0
	for n := range f.sketch {
		if f.sketch[n] == g.sketch[n] {
			shared++
		}
	}
	words, classes := 40*shared/len(f.sketch), 25
	if either := f.classes | g.classes; either != 0 {
		classes = 25 * bits.OnesCount64(f.classes&g.classes) / bits.OnesCount64(either)
	}
	sizeA, sizeB := m.old.size(a), m.new.size(b)
	size := 10 * min(sizeA, sizeB) / max(sizeA, sizeB)
	if sizeA == sizeB {
		size += 5
	}
	switch {
	case x.Tag != y.Tag:
		if !f.worded || words < 30 || sizeA != sizeB || x.IsText() || y.IsText() || x.IsPseudo() || y.IsPseudo() {
			return 0
		}
		return words + classes/2
	case x.Away || y.Away:
		return 20
	case f.id != 0 && f.id == g.id:
		return 20 + words + 25 + size
	case words+classes == 0 && sizeA != sizeB:
		return 0
	}
	return 15 + words + classes + size
}
