package align

import (
	"slices"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// Layout says where the expected image's pixels went, within the width that both images have.
type Layout struct {
	// Lanes lie side by side. The first is the one whose content moved; any others only stretch to keep up with it.
	Lanes []Lane
	// Slides are applied after the lanes, from top to bottom.
	Slides []Slide
}

// Lane is a range of columns whose rows move together.
type Lane struct {
	X, Width         int
	Expected, Actual Hashes
	Shifts           []Shift
}

// Shifts are those of the content.
func (l Layout) Shifts() []Shift {
	shifts := slices.Clone(l.Lanes[0].Shifts)
	for i := range shifts {
		if len(l.Lanes) > 1 {
			shifts[i].X, shifts[i].Width = l.Lanes[0].X, l.Lanes[0].Width
		}
	}
	return shifts
}

// Moves reports whether any pixel is in another place.
func (l Layout) Moves() bool { return len(l.Lanes[0].Shifts)+len(l.Slides) > 0 }

// MovesLike reports whether two layouts have the same shifts and as many slides.
func (l Layout) MovesLike(other Layout) bool {
	return slices.Equal(l.Shifts(), other.Shifts()) && len(l.Slides) == len(other.Slides)
}

func (l Lane) sourceRows() []int {
	return sourceRows(l.Shifts, len(l.Expected.Exact), len(l.Actual.Exact))
}

// ChangedRows marks the rows of the actual image that may still differ once the pixels are moved.
func (l Layout) ChangedRows() []bool {
	changed := make([]bool, len(l.Lanes[0].Actual.Exact))
	for _, lane := range l.Lanes {
		for y, source := range lane.sourceRows() {
			changed[y] = changed[y] || source >= 0 && lane.Expected.Exact[source] != lane.Actual.Exact[y]
		}
	}
	return changed
}

// InPlace is the layout in which nothing moved.
func InPlace(expected, actual raster.Image) (Layout, error) {
	lanes := []Lane{{Width: min(expected.Size().Width, actual.Size().Width)}}
	return Layout{Lanes: lanes}, hashLanes(expected, actual, lanes, false)
}

// ByEqualRows follows whole rows that moved unchanged. It reads no pixels.
func (l Layout) ByEqualRows() Layout {
	whole := l.Lanes[0]
	whole.Shifts = findShifts(whole.Expected, whole.Actual)
	return Layout{Lanes: []Lane{whole}}
}

// ByShape also follows rows that changed colour as they moved, as those of a striped table do.
func ByShape(expected, actual raster.Image) (Layout, error) {
	lanes := []Lane{{Width: min(expected.Size().Width, actual.Size().Width)}}
	if err := hashLanes(expected, actual, lanes, true); err != nil {
		return Layout{}, err
	}
	return Layout{Lanes: lanes}.ByEqualRows(), nil
}

func hashLanes(expected, actual raster.Image, lanes []Lane, withShapes bool) error {
	var before, after []*rowHasher
	for i := range lanes {
		before = append(before, newRowHasher(lanes[i], expected.Size().Height, withShapes))
		after = append(after, newRowHasher(lanes[i], actual.Size().Height, withShapes))
		lanes[i].Expected, lanes[i].Actual = before[i].Hashes, after[i].Hashes
	}
	pair := raster.NewPair(expected, actual, 0)
	for y := range max(expected.Size().Height, actual.Size().Height) {
		a, b, err := pair.Next()
		if err != nil {
			return err
		}
		for i := range lanes {
			before[i].add(y, a, nil)
			after[i].add(y, b, before[i])
		}
	}
	return nil
}

type rowHasher struct {
	Hashes
	x, width int
	last     []uint32
	texture  uint64
	// edges is nil where shapes are not wanted.
	edges []int32
}

func newRowHasher(lane Lane, height int, withShapes bool) *rowHasher {
	h := &rowHasher{Hashes: exactly(make([]uint64, height)), x: lane.X, width: lane.Width}
	if withShapes {
		h.Shape, h.edges = make([]uint64, height), make([]int32, lane.Width)
	}
	return h
}

// add takes over the work of other, if that has just seen the very same row.
func (h *rowHasher) add(y int, row []uint32, other *rowHasher) {
	switch {
	case row == nil:
	case raster.Same(row, h.last):
		h.Exact[y] = h.Exact[y-1]
	case other != nil && raster.Same(row, other.last):
		h.Exact[y], h.texture = other.Exact[y], other.texture
	default:
		h.Exact[y] = kernel.Hash(row[h.x : h.x+h.width])
		if h.edges != nil {
			h.texture = textureOf(row[h.x:h.x+h.width], h.edges)
		}
	}
	h.last = row
	if row != nil && h.edges != nil {
		h.Shape[y] = h.texture
		if y == 0 || h.Exact[y] != h.Exact[y-1] {
			h.Shape[y]++
		}
	}
}

// textureOf hashes where text and thin lines are. It leaves out a lone step, since a fill's edge comes and goes with its colour.
func textureOf(row []uint32, edges []int32) (hash uint64) {
	last := int32(-2)
	for _, x := range kernel.Differing(row[1:], row, 0, edges) {
		if x == last+1 {
			hash = (hash + uint64(x)) * 0x9e3779b97f4a7c15
		}
		last = x
	}
	return hash
}
