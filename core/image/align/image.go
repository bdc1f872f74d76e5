package align

import "stepglass/core/image/raster"

// Image is the expected image with its rows moved to where the actual image has them.
// Rows that it lacks are transparent.
func Image(expected raster.Image, shifts []Shift, actualHeight int) raster.Image {
	if len(shifts) == 0 {
		return expected
	}
	return moved{expected, Sources(shifts, expected.Size().Height, actualHeight)}
}

type moved struct {
	expected raster.Image
	sources  []int
}

func (m moved) Size() raster.Size {
	return raster.Size{Width: m.expected.Size().Width, Height: len(m.sources)}
}

func (m moved) Rows(from int) raster.Rows {
	return &movedRows{moved: moved{m.expected, m.sources[from:]}, blank: make([]uint32, m.Size().Width)}
}

type movedRows struct {
	moved
	rows  raster.Rows
	next  int
	blank []uint32
	ring  raster.Ring
}

func (r *movedRows) Next() (row []uint32, err error) {
	source := r.sources[0]
	if r.sources = r.sources[1:]; source < 0 {
		return r.blank, nil
	}
	if r.rows == nil {
		r.rows, r.next = r.expected.Rows(source), source
	}
	for ; r.next <= source; r.next++ {
		if row, err = r.rows.Next(); err != nil {
			return nil, err
		}
	}
	// Skipping removed rows would write over earlier ones that the caller may still hold.
	return append(r.ring.Take(len(row))[:0], row...), nil
}
