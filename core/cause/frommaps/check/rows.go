package check

import (
	"stepglass/core/cause/frommaps/edits"
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// maxHeldPixels bounds the rows that are kept because something moved a long way.
const maxHeldPixels = 48 << 20

// rows reads two images side by side, and keeps the rows that are still wanted.
type rows struct {
	pair *raster.Pair
	// of has the old image's rows, then the new one's. Equal neighbours are one slice.
	of         [2][][]uint32
	read       int
	released   [2]int
	users      map[*uint32]int
	spare      [][]uint32
	width      int
	heldPixels int
	// firstChange is, by row, the first column that differs where it is, or else past the end.
	firstChange  []int
	rowsLookedAt int
}

func newRows(old, new raster.Image) *rows {
	frame := old.Size().Cover(new.Size())
	return &rows{
		pair: raster.NewPair(old, new, 0), users: map[*uint32]int{}, width: frame.Width, firstChange: make([]int, frame.Height),
		of: [2][][]uint32{make([][]uint32, old.Size().Height), make([][]uint32, new.Size().Height)},
	}
}

// reach reads up to a row.
func (r *rows) reach(y int) error {
	for ; r.read <= y && r.read < len(r.firstChange); r.read++ {
		a, b, err := r.pair.Next()
		if err != nil {
			return err
		}
		shared := len(a)
		if !raster.Same(a, b) {
			shared = kernel.CommonPrefix(raster.Bytes(a), raster.Bytes(b)) / 4
		}
		r.firstChange[r.read] = shared
		if a != nil {
			a = r.keep(0, a, nil)
		}
		if shared < len(a) || shared < len(b) {
			a = nil
		}
		if b != nil {
			r.keep(1, b, a)
		}
		if r.heldPixels > maxHeldPixels {
			return edits.ErrTooComplex
		}
	}
	return nil
}

func (r *rows) keep(image int, row, kept []uint32) []uint32 {
	if above := r.of[image][max(0, r.read-1)]; kept == nil && above != nil && kernel.Equal(raster.Bytes(above), raster.Bytes(row)) {
		kept = above
	}
	if kept == nil {
		if len(r.spare) == 0 {
			r.spare, r.heldPixels = append(r.spare, make([]uint32, r.width)), r.heldPixels+r.width
		}
		kept, r.spare = r.spare[len(r.spare)-1][:len(row)], r.spare[:len(r.spare)-1]
		copy(kept, row)
	}
	r.of[image][r.read] = kept
	r.users[&kept[0]]++
	return kept
}

// release lets go of an image's rows above one.
func (r *rows) release(image, y int) {
	for ; r.released[image] < min(y, r.read, len(r.of[image])); r.released[image]++ {
		row := r.of[image][r.released[image]]
		if r.users[&row[0]]--; r.users[&row[0]] == 0 {
			r.spare = append(r.spare, row)
		}
		r.of[image][r.released[image]] = nil
	}
}

// changedIn needs all the rows to have been read. It may say yes for a change to the left of the box, or once it has been asked too much.
func (r *rows) changedIn(box raster.Box) bool {
	for y := max(0, box.Y); y < min(box.Bottom(), len(r.firstChange)); y++ {
		if r.rowsLookedAt++; r.rowsLookedAt > maxSteps || r.firstChange[y] < min(box.Right(), r.width) {
			return true
		}
	}
	return false
}

// within reports whether a pixel could be that of an edge near a point, smoothed anew: in every channel it lies
// among the values there, or not far outside them where they differ much.
func (r *rows) within(pixel uint32, image, x, y, reach int) bool {
	low, high := [3]int{255, 255, 255}, [3]int{}
	for _, row := range r.of[image][max(0, y-reach):min(y+reach+1, len(r.of[image]))] {
		for _, near := range row[min(len(row), max(0, x-reach)):min(x+reach+1, len(row))] {
			for c := range low {
				value := int(near >> (8 * c) & 255)
				low[c], high[c] = min(low[c], value), max(high[c], value)
			}
		}
	}
	for c := range low {
		value, margin := int(pixel>>(8*c)&255), high[c]-low[c]+4*roundingGap
		if value < low[c]-margin || value > high[c]+margin {
			return false
		}
	}
	return true
}
