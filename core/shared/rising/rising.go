// Package rising finds what kept its order between two lists.
package rising

import "slices"

// Longest gives the indexes of a longest rising series among the values that are not negative, by patience sorting.
func Longest(values []int) []int {
	var ends, endValues []int
	before := make([]int, len(values))
	for i, value := range values {
		if value < 0 {
			continue
		}
		at, _ := slices.BinarySearch(endValues, value)
		if at == len(ends) {
			ends, endValues = append(ends, 0), append(endValues, 0)
		}
		ends[at], endValues[at] = i, value
		if at > 0 {
			before[i] = ends[at-1]
		}
	}
	for at := len(ends) - 1; at > 0; at-- {
		ends[at-1] = before[ends[at]]
	}
	return ends
}
