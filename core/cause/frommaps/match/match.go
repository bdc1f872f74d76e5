// Package match finds each node of one page map in another, through insertions, reordering, new wrappers
// and generated class names. Its time is close to linear: where a fair comparison would cost too much, it pairs in order.
package match

import (
	"slices"

	"stepglass/core/cause/pagemap"
	"stepglass/core/shared/rising"
)

const (
	// How many pairs of nodes may be scored for one list of children, and for the whole map.
	maxScoresAtOnce = 100_000
	maxScores       = 4_000_000
	// A score is out of 100.
	alikeElsewhere = 70
	alikeInside    = 55
	maxWrappers    = 3
)

// Pairs joins the nodes of the expected map to those of the actual one. Where there is no partner, it has [pagemap.None].
type Pairs struct {
	Old, New *pagemap.Map
	// ToNew is by old node, and ToOld by new node. The roots are always partners.
	ToNew, ToOld []int32
	// Moved marks the new nodes that have another place among the others.
	Moved []bool
}

type matcher struct {
	old, new *tree
	moved    []bool
	scores   int
}

// Maps pairs two maps' nodes.
func Maps(old, new *pagemap.Map) *Pairs {
	m := &matcher{old: newTree(old), new: newTree(new), moved: make([]bool, len(new.Nodes))}
	m.pair(0, 0)
	m.pairStrays()
	return &Pairs{old, new, m.old.partner, m.new.partner, m.moved}
}

// OldAnchor is the nearest ancestor of an old node that has a partner.
func (p *Pairs) OldAnchor(node int32) int32 { return anchor(p.Old, p.ToNew, node) }

// NewAnchor is the nearest ancestor of a new node that has a partner.
func (p *Pairs) NewAnchor(node int32) int32 { return anchor(p.New, p.ToOld, node) }

func anchor(m *pagemap.Map, partner []int32, node int32) int32 {
	for node = m.Nodes[node].Parent; node != pagemap.None && partner[node] == pagemap.None; {
		node = m.Nodes[node].Parent
	}
	return node
}

func (m *matcher) pair(a, b int32) {
	if m.old.partner[a] != pagemap.None || m.new.partner[b] != pagemap.None {
		return
	}
	m.old.partner[a], m.new.partner[b] = b, a
	endA, endB := m.old.Nodes[a].End, m.new.Nodes[b].End
	// Most lists of children are the same from start to end.
	for a, b = a+1, b+1; a < endA && b < endB && m.same(a, b); a, b = m.old.Nodes[a].End, m.new.Nodes[b].End {
		m.pair(a, b)
	}
	if a < endA && b < endB {
		m.pairLists(m.old.siblings(a, endA), m.new.siblings(b, endB))
	}
}

func (t *tree) siblings(first, end int32) (list []int32) {
	for ; first < end; first = t.Nodes[first].End {
		list = append(list, first)
	}
	return list
}

func (m *matcher) same(a, b int32) bool { return m.old.features[a].whole == m.new.features[b].whole }

func (m *matcher) pairLists(as, bs []int32) {
	for len(as) > 0 && len(bs) > 0 && m.same(as[len(as)-1], bs[len(bs)-1]) {
		m.pair(as[len(as)-1], bs[len(bs)-1])
		as, bs = as[:len(as)-1], bs[:len(bs)-1]
	}
	for range maxWrappers {
		var unwrappedNew, unwrappedOld bool
		bs, unwrappedNew = m.unwrap(m.new, m.old, bs, as, func(own, other int32) int { return m.score(other, own) })
		as, unwrappedOld = m.unwrap(m.old, m.new, as, bs, m.score)
		if !unwrappedNew && !unwrappedOld {
			break
		}
	}
	// sure[i] is the place in bs of the only node that can be as[i].
	sure, taken := slices.Repeat([]int{-1}, len(as)), make([]bool, len(bs))
	for _, key := range []func(*feature) uint64{
		func(f *feature) uint64 { return f.whole }, func(f *feature) uint64 { return f.content }, func(f *feature) uint64 { return f.id },
	} {
		inOld, inNew := uniques(m.old, as, key), uniques(m.new, bs, key)
		for i, a := range as {
			f := &m.old.features[a]
			if j := inNew[key(f)] - 1; j >= 0 && inOld[key(f)] > 0 && sure[i] < 0 && !taken[j] && key(f) != 0 && f.worded {
				sure[i], taken[j] = j, true
			}
		}
	}
	inOrder := rising.Longest(sure)
	for i, j := range sure {
		if j >= 0 {
			m.pair(as[i], bs[j])
			m.moved[bs[j]] = true
		}
	}
	fromA, fromB := 0, 0
	for _, i := range inOrder {
		m.moved[bs[sure[i]]] = false
		m.align(m.old.unpaired(as[fromA:i]), m.new.unpaired(bs[fromB:sure[i]]))
		fromA, fromB = i+1, sure[i]+1
	}
	m.align(m.old.unpaired(as[fromA:]), m.new.unpaired(bs[fromB:]))
	m.pairOutOfOrder(m.old.unpaired(as), m.new.unpaired(bs))
}

func (t *tree) unpaired(nodes []int32) (list []int32) {
	for _, node := range nodes {
		if t.partner[node] == pagemap.None {
			list = append(list, node)
		}
	}
	return list
}

// uniques gives a key's place in the list plus one, or -1 if several nodes have it.
func uniques(t *tree, nodes []int32, key func(*feature) uint64) map[uint64]int {
	places := make(map[uint64]int, len(nodes))
	for i, node := range nodes {
		if k := key(&t.features[node]); places[k] == 0 {
			places[k] = i + 1
		} else {
			places[k] = -1
		}
	}
	return places
}

func (m *matcher) affords(scores int) bool {
	if scores > maxScoresAtOnce || m.scores+scores > maxScores {
		return false
	}
	m.scores += scores
	return true
}

// align keeps the order of both lists, and takes the pairs with the greatest sum of scores.
func (m *matcher) align(as, bs []int32) {
	if !m.affords(len(as) * len(bs)) {
		m.alignGreedily(as, bs)
		return
	}
	width := len(bs) + 1
	best := make([]int32, (len(as)+1)*width)
	for i := range slices.Backward(as) {
		for j := range slices.Backward(bs) {
			at := i*width + j
			best[at] = max(best[at+1], best[at+width], best[at+width+1]+int32(m.score(as[i], bs[j])))
		}
	}
	for i, j := 0, 0; i < len(as) && j < len(bs); {
		switch at, score := i*width+j, int32(m.score(as[i], bs[j])); {
		case score > 0 && best[at] == best[at+width+1]+score:
			m.pair(as[i], bs[j])
			i, j = i+1, j+1
		case best[at] == best[at+1]:
			j++
		default:
			i++
		}
	}
}

func (m *matcher) alignGreedily(as, bs []int32) {
	for len(as) > 0 && len(bs) > 0 {
		switch score := m.score(as[0], bs[0]); {
		case len(bs) > len(as) && m.score(as[0], bs[1]) > score:
			bs = bs[1:]
		case len(as) > len(bs) && m.score(as[1], bs[0]) > score:
			as = as[1:]
		default:
			if score > 0 {
				m.pair(as[0], bs[0])
			}
			as, bs = as[1:], bs[1:]
		}
	}
}

func (m *matcher) pairOutOfOrder(as, bs []int32) {
	if !m.affords(len(as) * len(bs)) {
		return
	}
	for _, a := range as {
		best, bestScore := int32(pagemap.None), alikeElsewhere
		for _, b := range bs {
			if score := m.score(a, b); score > bestScore && m.new.partner[b] == pagemap.None {
				best, bestScore = b, score
			}
		}
		if best != pagemap.None {
			m.pair(a, best)
			m.moved[best] = true
		}
	}
}

// pairStrays finds subtrees that went to another parent. One of the two must be the whole of what came or went:
// that a new row and a lost one have the same badge is chance.
func (m *matcher) pairStrays() {
	strays := func(t *tree) (list []int32) {
		for node, partner := range t.partner {
			if partner == pagemap.None && t.features[node].worded && !t.Nodes[node].IsPseudo() && !t.Nodes[t.Nodes[node].Parent].IsPseudo() {
				list = append(list, int32(node))
			}
		}
		return list
	}
	whole := func(f *feature) uint64 { return f.whole }
	as, bs := strays(m.old), strays(m.new)
	inOld, inNew := uniques(m.old, as, whole), uniques(m.new, bs, whole)
	for _, a := range as {
		key := m.old.features[a].whole
		if inOld[key] < 0 || inNew[key] <= 0 || m.old.partner[a] != pagemap.None {
			continue
		}
		b := bs[inNew[key]-1]
		if m.new.partner[b] == pagemap.None && (m.old.partner[m.old.Nodes[a].Parent] != pagemap.None || m.new.partner[m.new.Nodes[b].Parent] != pagemap.None) {
			m.pair(a, b)
			m.moved[b] = m.old.partner[anchor(m.old.Map, m.old.partner, a)] != anchor(m.new.Map, m.new.partner, b)
		}
	}
}
