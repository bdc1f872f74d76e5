// Package align finds what moved between two screenshots: whole rows, the rows of some columns, or content sideways.
// It only proposes: whoever uses a [Layout] still has to check that the aligned pixels match.
package align

// A band of rows counts as moved only when this many telling rows agree on the distance.
const minWitnesses = 3

// Hashes stand for the rows of an image. Equal shapes mean the same edges, in whatever colours.
type Hashes struct{ Exact, Shape []uint64 }

func exactly(hashes []uint64) Hashes { return Hashes{hashes, hashes} }

// findShifts goes from top to bottom, in O(n log n). Rows that enter or leave at the bottom edge are not shifts.
func findShifts(expected, actual Hashes) []Shift {
	a := aligner{expected: expected, actual: actual}
	for a.settled < min(len(expected.Exact), len(actual.Exact)) && expected.Exact[a.settled] == actual.Exact[a.settled] {
		a.settled++
	}
	a.follow(anchors(expected.Shape, actual.Shape, anchor{a.settled, a.settled}, true), true)
	// A list of identical items has no unique row, so pair its rows by their order.
	a.follow(anchors(expected.Shape, actual.Shape, anchor{a.settled - a.offset, a.settled}, false), false)
	a.moveTo(anchor{len(expected.Exact), len(actual.Exact)})
	// A last shift with no row below it is only the bottom edge.
	if n := len(a.shifts); n > 0 && a.shifts[n-1].Y+max(0, a.shifts[n-1].Rows) == len(actual.Exact) {
		return a.shifts[:n-1]
	}
	return a.shifts
}

// placeShift finds where a shift of a known size fits best. There is none if the rows fit as well without.
func placeShift(expected, actual Hashes, rows int) []Shift {
	a := aligner{expected: expected, actual: actual}
	end := min(len(actual.Exact), len(expected.Exact)+rows)
	if end > max(0, rows) {
		a.moveTo(anchor{end - rows, end})
	}
	gain := 0
	for y, source := range sourceRows(a.shifts, len(expected.Exact), len(actual.Exact)) {
		if y < len(expected.Exact) && !a.matches(y, 0) {
			gain++
		}
		if source >= 0 && !a.matches(y, y-source) {
			gain--
		}
	}
	if gain <= 0 {
		return nil
	}
	return a.shifts
}

type aligner struct {
	expected, actual Hashes
	shifts           []Shift
	// Actual rows above settled are done with. Below it, actual row y shows expected row y-offset.
	settled, offset int
}

func (a *aligner) matches(y, offset int) bool {
	return y-offset >= 0 && y-offset < len(a.expected.Shape) && a.actual.Shape[y] == a.expected.Shape[y-offset]
}

// likeness counts a row that is equal above one that only has the same shape.
func (a *aligner) likeness(y, offset int) (points int) {
	if a.matches(y, offset) {
		points++
	}
	if y-offset >= 0 && y-offset < len(a.expected.Exact) && a.actual.Exact[y] == a.expected.Exact[y-offset] {
		points++
	}
	return points
}

func (a *aligner) follow(series []anchor, lookBetween bool) {
	for len(series) > 0 {
		first, count, witnesses := series[0], 0, 0
		for ; count < len(series) && series[count].offset() == first.offset(); count++ {
			// A row that also fits where it was says nothing about a move.
			if !a.matches(series[count].actual, a.offset) {
				witnesses++
			}
		}
		if witnesses >= minWitnesses {
			// A row that each section of a page repeats is unique between two headings.
			if lookBetween && first.offset() != a.offset {
				start := anchor{a.settled - a.offset, a.settled}
				a.follow(anchors(a.expected.Shape[:first.expected], a.actual.Shape[:first.actual], start, true), false)
			}
			a.moveTo(first)
		}
		if first.offset() == a.offset {
			a.settled = series[count-1].actual + 1
		}
		series = series[count:]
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
		if score += a.likeness(y, a.offset) - a.likeness(y+inserted, next.offset()); score >= bestScore {
			best, bestScore = y+1, score
		}
	}
	if best+inserted < len(a.actual.Exact) {
		best = a.startOfItem(best, rows)
	}
	a.shifts, a.offset = append(a.shifts, Shift{Y: best, Rows: rows}), next.offset()
}

// startOfItem raises a cut to where its item begins. A new table row starts with the same rule and padding
// as the row that it pushes down, so the lowest cut is at its text.
func (a *aligner) startOfItem(cut, rows int) int {
	exact, start, highest := a.actual.Exact, cut, max(1, cut-max(rows, -rows))
	if n := len(a.shifts); n > 0 {
		highest = max(highest, a.shifts[n-1].Y+max(0, a.shifts[n-1].Rows))
	}
	for y := cut - 1; y > highest; y-- {
		if !a.matches(y, a.offset) || !a.matches(y+max(rows, 0), a.offset+rows) {
			break
		}
		followsBlank := exact[y] != exact[y-1] && exact[y-1] == exact[y-2]
		if followsBlank && a.matches(y-1+max(rows, 0), a.offset+rows) {
			start = y
		}
	}
	return start
}

// NetRows is how far the shifts together moved the last row down.
func NetRows(shifts []Shift) (rows int) {
	for _, shift := range shifts {
		rows += shift.Rows
	}
	return rows
}

// sourceRows gives, for each of the actual image's rows, the expected row that it shows, or -1.
func sourceRows(shifts []Shift, expectedHeight, actualHeight int) []int {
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
