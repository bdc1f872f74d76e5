package edits

import (
	"slices"
	"strings"

	"stepglass/core/cause/pagemap"
)

// seam is a text that was split by an element that came, or joined because one went. Its words are the same.
type seam struct {
	text Place
	// The other pieces of the text, and an element between them, are in one map only.
	came    bool
	pieces  []int32
	element int32
}

func (f *finder) findSeams() (seams []seam) {
	for i := range f.New.Nodes {
		place := Place{f.ToOld[i], int32(i)}
		if place.Old == pagemap.None || !f.New.Nodes[i].IsText() || f.steps > maxSteps {
			continue
		}
		from, to := f.Old.Nodes[place.Old].Content, f.New.Nodes[i].Content
		if len(from) == len(to) {
			continue
		}
		found, m, partner, node, whole := seam{text: place}, f.Old, f.ToNew, place.Old, to
		if found.came = len(to) < len(from); found.came {
			m, partner, node, whole = f.New, f.ToOld, place.New, from
		}
		siblings := m.Children(m.Nodes[node].Parent)
		f.steps += len(siblings)
		first := slices.Index(siblings, node)
		for first > 0 && partner[siblings[first-1]] == pagemap.None {
			first--
		}
		var joined strings.Builder
		for _, sibling := range siblings[first:] {
			if sibling != node && partner[sibling] != pagemap.None || joined.Len() > len(whole) {
				break
			}
			if n := &m.Nodes[sibling]; n.IsText() {
				joined.WriteString(strings.ReplaceAll(n.Content, " ", ""))
				if sibling != node {
					found.pieces = append(found.pieces, sibling)
				}
			} else if !n.IsPseudo() && !n.Away {
				found.element = sibling
			}
		}
		if found.element > 0 && joined.String() == strings.ReplaceAll(whole, " ", "") {
			seams = append(seams, found)
		}
	}
	return seams
}
