package rewrite

import "slices"

// item is one block, or a loop around other items.
type item struct {
	// entries are the blocks at which it can be entered. Only a loop made with goto has several.
	entries []int
	body    []item
}

func (it item) eachBlock(visit func(index int)) {
	if it.body == nil {
		visit(it.entries[0])
	}
	for _, inner := range it.body {
		inner.eachBlock(visit)
	}
}

// nest orders the blocks that can be reached from roots so that every jump goes forwards, or back to the
// top of a loop around it. The loops are the strongly connected components, found with Tarjan's algorithm;
// within each, the same is done again without the jumps to its first entry.
func nest(blocks []basicBlock, roots []int, follows func(to int) bool) (items []item) {
	var components [][]int
	var stack, reached []int
	order, componentOf := map[int]int{}, map[int]int{}
	var visit func(at int) (lowest int)
	visit = func(at int) int {
		reached, stack = append(reached, at), append(stack, at)
		order[at] = len(reached)
		lowest := order[at]
		for _, next := range blocks[at].successors {
			if _, done := componentOf[next]; done || !follows(next) {
				continue
			}
			if order[next] == 0 {
				lowest = min(lowest, visit(next))
			} else {
				lowest = min(lowest, order[next])
			}
		}
		if lowest == order[at] {
			first := slices.Index(stack, at)
			for _, member := range stack[first:] {
				componentOf[member] = len(components)
			}
			components, stack = append(components, slices.Clone(stack[first:])), stack[:first]
		}
		return lowest
	}
	// A root that an earlier one leads to is no entry of its loop.
	entered := map[int]bool{}
	for _, root := range roots {
		if order[root] == 0 {
			entered[root] = true
			visit(root)
		}
	}
	for _, from := range reached {
		for _, to := range blocks[from].successors {
			entered[to] = entered[to] || follows(to) && componentOf[to] != componentOf[from]
		}
	}
	for index, members := range slices.Backward(components) {
		it := item{entries: slices.DeleteFunc(slices.Clone(members), func(at int) bool { return !entered[at] })}
		if first := members[0]; len(members) > 1 || follows(first) && slices.Contains(blocks[first].successors, first) {
			it.body = nest(blocks, it.entries, func(to int) bool {
				return follows(to) && componentOf[to] == index && to != it.entries[0]
			})
		}
		items = append(items, it)
	}
	return items
}
