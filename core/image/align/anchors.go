package align

import (
	"cmp"
	"slices"

	"stepglass/core/shared/rising"
)

// anchor pairs a row of each image.
type anchor struct{ expected, actual int }

func (a anchor) offset() int { return a.actual - a.expected }

// anchors pairs equal rows from start on, the n-th of a kind with the n-th, and keeps the longest
// series that runs downwards in both images. A run of equal rows counts as its first.
func anchors(expected, actual []uint64, start anchor, uniqueOnly bool) []anchor {
	left, right := runsByHash(expected, start.expected), runsByHash(actual, start.actual)
	var pairs []anchor
	for len(left) > 0 && len(right) > 0 {
		hash := min(expected[left[0]], actual[right[0]])
		inLeft, inRight := leading(left, expected, hash), leading(right, actual, hash)
		if !uniqueOnly || inLeft == 1 && inRight == 1 {
			for i := range min(inLeft, inRight) {
				pairs = append(pairs, anchor{left[i], right[i]})
			}
		}
		left, right = left[inLeft:], right[inRight:]
	}
	slices.SortFunc(pairs, func(a, b anchor) int { return a.actual - b.actual })
	rows := make([]int, len(pairs))
	for i, pair := range pairs {
		rows[i] = pair.expected
	}
	var series []anchor
	for _, i := range rising.Longest(rows) {
		series = append(series, pairs[i])
	}
	return series
}

func runsByHash(hashes []uint64, from int) (starts []int) {
	for y := from; y < len(hashes); y++ {
		if y == from || hashes[y] != hashes[y-1] {
			starts = append(starts, y)
		}
	}
	slices.SortFunc(starts, func(a, b int) int { return cmp.Or(cmp.Compare(hashes[a], hashes[b]), a-b) })
	return starts
}

func leading(rows []int, hashes []uint64, hash uint64) (count int) {
	for count < len(rows) && hashes[rows[count]] == hash {
		count++
	}
	return count
}
