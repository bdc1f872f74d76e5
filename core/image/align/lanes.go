package align

import (
	"slices"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

const (
	// An edge that stayed says more than one that differs, since a sidebar's own end moves with the content.
	stayedWeight = 2
	minLaneWidth = 48
)

// ByColumn follows a column that moved while what is beside it stayed. inPlace is the layout of that name.
// If there is no such column, the layout has no moves.
func ByColumn(expected, actual raster.Image, inPlace Layout) (Layout, error) {
	changed, width := inPlace.ChangedRows(), inPlace.Lanes[0].Width
	unmoved, err := countEdges(expected, actual, changed, width)
	if err != nil {
		return Layout{}, err
	}
	left, right := bestRange(width, func(x int) int { return unmoved[x].differ - stayedWeight*unmoved[x].stayed })
	guess, err := layOutColumn(expected, actual, left, right, width)
	if err != nil || !guess.Moves() {
		return inPlace, err
	}
	// The rules of a table stay where they were when it gains a row, so ask each column whether the shifts clearly suit it.
	whole := Layout{Lanes: slices.Clone(inPlace.Lanes)}
	whole.Lanes[0].Shifts = guess.Lanes[0].Shifts
	moved, err := countEdges(whole.Image(expected, actual), actual, whole.ChangedRows(), width)
	if err != nil {
		return Layout{}, err
	}
	if l, r := bestRange(width, func(x int) int { return 2*unmoved[x].differ - 3*moved[x].differ }); l != left || r != right {
		return layOutColumn(expected, actual, l, r, width)
	}
	return guess, nil
}

func layOutColumn(expected, actual raster.Image, left, right, width int) (Layout, error) {
	lanes := []Lane{{X: left, Width: right - left}, {Width: left}, {X: right, Width: width - right}}
	if right-left < minLaneWidth || right-left == width {
		return Layout{Lanes: lanes}, nil
	}
	lanes = slices.DeleteFunc(lanes, func(lane Lane) bool { return lane.Width == 0 })
	if err := hashLanes(expected, actual, lanes, true); err != nil {
		return Layout{}, err
	}
	lanes[0].Shifts = findShifts(lanes[0].Expected, lanes[0].Actual)
	for i := 1; i < len(lanes); i++ {
		lanes[i].Shifts = placeShift(lanes[i].Expected, lanes[i].Actual, NetRows(lanes[0].Shifts))
	}
	return Layout{Lanes: lanes}, nil
}

// edgeCount is a column's horizontal edges: those that only one image has, and those that both have in one colour.
type edgeCount struct{ differ, stayed int }

func countEdges(expected, actual raster.Image, rows []bool, width int) ([]edgeCount, error) {
	counts, edges := make([]edgeCount, width), make([]int32, width)
	first, last := max(0, slices.Index(rows, true)), lastTrue(rows)
	slider := raster.NewSlider(expected, actual, raster.Size{Width: width, Height: len(rows)}, first)
	for y := first; y <= last; y++ {
		if err := slider.Step(); err != nil {
			return nil, err
		}
		if y == 0 || !rows[y] {
			continue
		}
		a, aboveA, b, aboveB := slider.A[raster.Reach], slider.A[raster.Reach-1], slider.B[raster.Reach], slider.B[raster.Reach-1]
		for _, x := range kernel.Differing(a, aboveA, 0, edges) {
			if b[x] == aboveB[x] {
				counts[x].differ++
			} else if a[x] == b[x] {
				counts[x].stayed++
			}
		}
		for _, x := range kernel.Differing(b, aboveB, 0, edges) {
			if a[x] == aboveA[x] {
				counts[x].differ++
			}
		}
	}
	return counts, nil
}

func lastTrue(flags []bool) int {
	at := len(flags) - 1
	for at >= 0 && !flags[at] {
		at--
	}
	return at
}

// bestRange is the range with the greatest sum, by Kadane's method, widened over the blank columns beside it.
func bestRange(width int, score func(x int) int) (left, right int) {
	best, sum, start := 0, 0, 0
	for x := range width {
		if sum += score(x); sum < 0 {
			sum, start = 0, x+1
		} else if sum >= best {
			best, left, right = sum, start, x+1
		}
	}
	return left, right
}
