package match

import "slices"

// unwrap puts a node's children in its place where the other list has one of them, and nothing as like the node itself.
func (m *matcher) unwrap(t, otherTree *tree, nodes, others []int32, score func(own, other int32) int) (list []int32, changed bool) {
	for _, node := range nodes {
		children, best, wraps := t.Children(node), 0, false
		if len(others) > 0 && m.affords(len(others)*(1+len(children))) && !hasNamesake(t, node, otherTree, others) {
			for _, other := range others {
				best = max(best, score(node, other))
			}
			for _, child := range children {
				// Wrappers may be nested, so a lone child's children count too.
				for inner := child; !wraps && t.features[inner].worded && inner < child+maxWrappers; inner++ {
					wraps = slices.ContainsFunc(others, func(other int32) bool {
						return score(inner, other) > max(best, alikeInside) && !t.Nodes[inner].IsText()
					})
					if t.size(inner) == 1 || t.size(inner+1) != t.size(inner)-1 {
						break
					}
				}
			}
		}
		changed = changed || wraps
		if wraps {
			list = append(list, children...)
		} else {
			list = append(list, node)
		}
	}
	return list, changed
}

// hasNamesake reports whether the other list has a node with the same tag and classes, which is then no new wrapper.
func hasNamesake(t *tree, node int32, otherTree *tree, others []int32) bool {
	classes := t.features[node].classes
	return classes != 0 && slices.ContainsFunc(others, func(other int32) bool {
		return otherTree.features[other].classes == classes && otherTree.Nodes[other].Tag == t.Nodes[node].Tag
	})
}
