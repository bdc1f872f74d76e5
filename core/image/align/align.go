// Package align finds the rows that were inserted into a page or removed from it, given a hash of each row.
// It runs in O(n log n). It only proposes: whoever uses an alignment still has to check that the aligned rows match.
package align

// A band of rows counts as moved only when this many telling rows agree on the distance.
const minWitnesses = 3

// Rows gives the shifts from top to bottom. Rows that enter or leave at the frame's bottom edge are not shifts.
func Rows(expected, actual []uint64) []Shift {
	a := aligner{expected: expected, actual: actual}
	for a.settled < min(len(expected), len(actual)) && expected[a.settled] == actual[a.settled] {
		a.settled++
	}
	a.follow(anchors(expected, actual, anchor{a.settled, a.settled}, true))
	// A list of identical items has no unique row, so pair its rows by their order.
	a.follow(anchors(expected, actual, anchor{a.settled - a.offset, a.settled}, false))
	a.moveTo(anchor{len(expected), len(actual)})
	return a.shifts
}

type aligner struct {
	expected, actual []uint64
	shifts           []Shift
	// Actual rows above settled are done with. Below it, actual row y shows expected row y-offset.
	settled, offset int
}

func (a *aligner) matches(y, offset int) bool {
	return y-offset >= 0 && y-offset < len(a.expected) && a.actual[y] == a.expected[y-offset]
}

func (a *aligner) follow(anchors []anchor) {
	for len(anchors) > 0 {
		first, count, witnesses := anchors[0], 0, 0
		for ; count < len(anchors) && anchors[count].offset() == first.offset(); count++ {
			// A row that also fits where it was says nothing about a move.
			if !a.matches(anchors[count].actual, a.offset) {
				witnesses++
			}
		}
		if witnesses >= minWitnesses {
			a.moveTo(first)
		}
		if first.offset() == a.offset {
			a.settled = anchors[count-1].actual + 1
		}
		anchors = anchors[count:]
	}
}

// moveTo puts the one shift that reaches next where the most rows match, and as low as it can be.
func (a *aligner) moveTo(next anchor) {
	rows := next.offset() - a.offset
	if rows == 0 {
		return
	}
	inserted := max(rows, 0)
	last := next.actual - inserted
	best, bestScore, score := a.settled, 0, 0
	for y := a.settled; y < last; y++ {
		if a.matches(y, a.offset) {
			score++
		}
		if a.matches(y+inserted, next.offset()) {
			score--
		}
		if score >= bestScore {
			best, bestScore = y+1, score
		}
	}
	if atBottomEdge := best == last && next.actual == len(a.actual); !atBottomEdge {
		a.shifts, a.offset = append(a.shifts, Shift{best, rows}), next.offset()
	}
}

// Sources gives, for each of the actual image's rows, the expected row that it shows, or -1.
func Sources(shifts []Shift, expectedHeight, actualHeight int) []int {
	sources := make([]int, actualHeight)
	offset, insertedUntil := 0, 0
	for y := range sources {
		for ; len(shifts) > 0 && shifts[0].Y <= y; shifts = shifts[1:] {
			offset, insertedUntil = offset+shifts[0].Rows, max(insertedUntil, shifts[0].Y+shifts[0].Rows)
		}
		if sources[y] = y - offset; y < insertedUntil || sources[y] >= expectedHeight {
			sources[y] = -1
		}
	}
	return sources
}
