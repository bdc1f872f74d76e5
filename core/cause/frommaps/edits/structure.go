package edits

import (
	"slices"
	"strings"

	"stepglass/core/cause"
	"stepglass/core/cause/pagemap"
)

// findStructure finds what came, went, moved, or has other words or another image.
func (f *finder) findStructure() {
	seams := f.findSeams()
	added := f.findUnpaired(cause.Added, f.New, f.Old, f.ToOld, seams, func(node int32) (Place, int32) { return Place{pagemap.None, node}, f.NewAnchor(node) })
	f.Removed = f.findUnpaired(cause.Removed, f.Old, f.New, f.ToNew, seams, func(node int32) (Place, int32) {
		return Place{node, pagemap.None}, f.ToNew[f.OldAnchor(node)]
	})
	seamed := map[int32]*Edit{}
	for _, s := range seams {
		if s.came {
			seamed[s.text.New] = added[s.element]
		} else {
			seamed[s.text.New] = f.Removed[s.element]
		}
	}
	for i := range f.New.Nodes {
		node := int32(i)
		if added[node] != nil {
			f.Own[node] = []*Edit{added[node]}
		}
		if !f.both(node) {
			continue
		}
		place := Place{f.ToOld[node], node}
		if f.Moved[node] {
			edit := f.edit(cause.Moved, f.New.Name(node), f.New.Name(node), wordsIn(f.New, node), f.landing(node))
			edit.Edit = "moved " + describe(f.New, node) + f.landing(node)
			f.Own[node] = append(f.Own[node], edit.at(place))
			f.rearranged[f.NewAnchor(node)], f.rearranged[f.ToNew[f.OldAnchor(place.Old)]] = edit, edit
		}
		if seamed[node] != nil {
			f.Own[node] = append(f.Own[node], seamed[node])
		} else if edit := f.contentEdit(place); edit != nil {
			f.Own[node] = append(f.Own[node], edit.at(place))
		}
	}
	// A pseudo-element comes and goes with a rule, which an edit above may have made to match.
	for i := range f.New.Nodes {
		if node := int32(i); f.ToOld[node] == pagemap.None && f.New.Nodes[node].IsPseudo() && f.inBoth(f.New.Nodes[node].Parent) {
			edit := f.pseudoEdit(cause.Added, f.new, Place{pagemap.None, node}, f.New.Nodes[node].Parent)
			for inner := node; inner < f.New.Nodes[node].End; inner++ {
				f.Own[inner] = []*Edit{edit}
			}
		}
	}
	for i := range f.Old.Nodes {
		if node := int32(i); f.ToNew[node] == pagemap.None && f.Old.Nodes[node].IsPseudo() && f.inBoth(f.ToNew[f.Old.Nodes[node].Parent]) {
			edit := f.pseudoEdit(cause.Removed, f.old, Place{node, pagemap.None}, f.ToNew[f.Old.Nodes[node].Parent])
			for inner := node; inner < f.Old.Nodes[node].End; inner++ {
				f.Removed[inner] = edit
			}
		}
	}
}

// findUnpaired gives each node without a partner its edit. Neighbours of one name, such as new rows, share one.
func (f *finder) findUnpaired(kind cause.Kind, m, other *pagemap.Map, partner []int32, seams []seam, locate func(int32) (Place, int32)) []*Edit {
	editOf, pieceOf := make([]*Edit, len(m.Nodes)), map[int32]int32{}
	for _, s := range seams {
		for _, piece := range s.pieces {
			if s.came == (kind == cause.Added) {
				pieceOf[piece] = s.element
			}
		}
	}
	for i := range m.Nodes {
		first, node := int32(i), &m.Nodes[i]
		switch {
		case partner[first] != pagemap.None || editOf[first] != nil || pieceOf[first] > 0:
			continue
		case partner[node.Parent] == pagemap.None:
			editOf[first] = editOf[node.Parent]
			continue
		// The other map lacks the children of what is outside its capture.
		case node.Away || node.IsPseudo() || other.Nodes[partner[node.Parent]].Away:
			continue
		}
		name := m.Name(first)
		run, identity, unknown := []int32{first}, []string{name}, false
		for next := node.End; next < m.Nodes[node.Parent].End && partner[next] == pagemap.None && !m.Nodes[next].Away && pieceOf[next] == 0 && m.Name(next) == name; next = m.Nodes[next].End {
			run = append(run, next)
		}
		wraps := false
		for inner := first; inner < m.Nodes[run[len(run)-1]].End; inner++ {
			n := &m.Nodes[inner]
			f.steps++
			if partner[inner] != pagemap.None {
				wraps, inner = true, n.End-1
			} else if !n.Away {
				identity = append(identity, n.Tag, strings.Join(n.StableClasses(), " "), n.Content)
				unknown = unknown || n.Hidden || n.Content == "blob:" || n.End == inner+1 && slices.Contains([]string{"canvas", "iframe", "object", "embed"}, n.Tag)
			}
		}
		edit := f.edit(kind, name, identity...)
		edit.Edit, edit.Unknown = string(kind)+" "+describe(m, first), unknown && kind == cause.Added
		edit.Wraps = wraps
		if wraps {
			edit.Edit = string(kind) + " wrapper " + name
		}
		for _, member := range run {
			place, anchor := locate(member)
			editOf[member], f.rearranged[anchor] = edit.at(place), edit
		}
	}
	for piece, element := range pieceOf {
		editOf[piece] = editOf[element]
	}
	return editOf
}

// inBoth reports whether both captures show a new node.
func (f *finder) inBoth(node int32) bool {
	return node != pagemap.None && f.ToOld[node] != pagemap.None && !f.New.Nodes[node].Away && !f.Old.Nodes[f.ToOld[node]].Away
}

func (f *finder) pseudoEdit(kind cause.Kind, s *side, place Place, host int32) *Edit {
	node := max(place.Old, place.New)
	for _, index := range s.rulesOf(node) {
		if rule := &s.Rules[index]; len(rule.Declarations) > 0 {
			if edit := f.matchingEdit(host, rule, rule.Declarations[0]); edit != nil {
				return edit
			}
		}
	}
	name := s.Name(node)
	if s.Nodes[node].Tag == pagemap.MaskTag {
		name = "mask"
	}
	edit := f.edit(kind, name, name, wordsIn(s.Map, node))
	edit.Edit = strings.TrimSuffix(string(kind)+" "+name+" "+quote(wordsIn(s.Map, node)), ` ""`)
	// Where a mask lies is all that there is to it.
	edit.Unknown = name == "mask"
	return edit.at(place)
}

// landing says where a moved node is now.
func (f *finder) landing(node int32) string {
	parent, next := f.New.Nodes[node].Parent, f.New.Nodes[node].End
	switch {
	case f.ToNew[f.OldAnchor(f.ToOld[node])] != f.NewAnchor(node):
		return " into " + f.New.Name(parent)
	case next < f.New.Nodes[parent].End && !f.New.Nodes[next].IsPseudo():
		return " before " + describe(f.New, next)
	}
	return " to the end"
}

func (f *finder) contentEdit(place Place) *Edit {
	old, new := &f.Old.Nodes[place.Old], &f.New.Nodes[place.New]
	from, to := old.Content, new.Content
	// More or less of a text may be in view, and a hidden one is left to the pixels.
	if from == to || from == "" || to == "" || old.Cut && strings.Contains(to, from) || new.Cut && strings.Contains(from, to) {
		return nil
	}
	name, kind := f.New.Name(place.New), cause.Image
	if new.IsText() {
		kind = cause.Text
	}
	edit := f.edit(kind, name, from, to, name)
	edit.From, edit.To, edit.Unknown = from, to, new.Cut
	from, to = aroundDifference(from, to)
	if kind == cause.Text {
		edit.Edit = "text " + quote(from) + " → " + quote(to)
	} else if edit.Edit = "image " + from + " → " + to; new.Tag == "svg" {
		edit.Edit = "another drawing"
	}
	return edit
}
