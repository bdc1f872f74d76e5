package match

import (
	"math"
	"slices"

	"stepglass/core/cause/pagemap"
	"stepglass/core/image/kernel"
)

// feature is what a subtree is recognised by.
type feature struct {
	// content covers the tags, words and images of the subtree, and whole its classes and ids too.
	content, whole uint64
	// id is 0 for an element that has none.
	id uint64
	// sketch holds the least hashes of the words, images and ids, so that subtrees which share many share parts of it.
	sketch [8]uint16
	// classes has a bit for each stable class.
	classes uint64
	worded  bool
}

type tree struct {
	*pagemap.Map
	features []feature
	partner  []int32
}

func newTree(m *pagemap.Map) *tree {
	t := &tree{m, make([]feature, len(m.Nodes)), slices.Repeat([]int32{pagemap.None}, len(m.Nodes))}
	classBits := map[string]uint64{}
	for i := int32(len(m.Nodes)) - 1; i >= 0; i-- {
		node, f := &m.Nodes[i], &t.features[i]
		f.content = kernel.Mix(hash(node.Tag), hash(node.Content))
		bits, seen := classBits[node.Classes]
		if !seen {
			for _, class := range node.StableClasses() {
				bits |= 1 << (hash(class) % 64)
			}
			classBits[node.Classes] = bits
		}
		if id := pagemap.StableName(node.ID) + node.TestID; id != "" {
			f.id = kernel.Mix(hash(node.Tag), hash(id))
		}
		for n := range f.sketch {
			f.sketch[n] = math.MaxUint16
			if node.Content != "" {
				f.sketch[n], f.worded = uint16(kernel.Mix(f.content, uint64(n))), true
			}
			if f.id != 0 {
				f.sketch[n], f.worded = min(f.sketch[n], uint16(kernel.Mix(f.id, uint64(n)))), true
			}
		}
		// Only the first few that are away have classes, and which those are changes as the page moves.
		f.classes, f.whole = bits, f.content
		if !node.Away {
			f.whole = kernel.Mix(f.content^bits, f.id)
		}
		for child := i + 1; child < node.End; child = m.Nodes[child].End {
			of := &t.features[child]
			if m.Nodes[child].IsPseudo() {
				continue
			}
			f.content, f.whole, f.worded = kernel.Mix(f.content, of.content), kernel.Mix(f.whole, of.whole), f.worded || of.worded
			for n, least := range of.sketch {
				f.sketch[n] = min(f.sketch[n], least)
			}
		}
	}
	return t
}

func hash(text string) uint64 {
	sum := uint64(len(text))
	for i := range len(text) {
		sum = (sum ^ uint64(text[i])) * 0x100000001b3
	}
	return kernel.Mix(sum, 0)
}

func (t *tree) size(node int32) int { return int(t.Nodes[node].End - node) }
