package align

import "stepglass/core/image/raster"

// Image is the expected image with its pixels moved to where the actual image has them.
// Rows that it lacks are those of filler, which has the actual image's size, or transparent if that is nil.
func (l Layout) Image(expected, filler raster.Image) raster.Image {
	if !l.Moves() {
		return expected
	}
	m := &moved{Layout: l, expected: expected, filler: filler}
	for _, lane := range l.Lanes {
		m.sources = append(m.sources, lane.sourceRows())
		m.size.Width += lane.Width
	}
	m.size.Height = len(m.sources[0])
	return m
}

type moved struct {
	Layout
	expected, filler raster.Image
	size             raster.Size
	// sources has each lane's source rows.
	sources [][]int
}

func (m *moved) Size() raster.Size { return m.size }

func (m *moved) Rows(from int) raster.Rows {
	return &movedRows{moved: m, y: from, slides: m.Slides, cursors: make([]Cursor, len(m.Lanes)+1), unslid: make([]uint32, m.size.Width)}
}

type movedRows struct {
	*moved
	y      int
	slides []Slide
	// cursors read the expected image for each lane, and lastly the filler.
	cursors []Cursor
	unslid  []uint32
	ring    raster.Ring
}

// Next copies, since skipping removed rows would write over earlier ones that the caller may still hold.
func (r *movedRows) Next() ([]uint32, error) {
	row := r.ring.Take(r.size.Width)
	for i, lane := range r.Lanes {
		source, err := r.sourceOf(i)
		if err != nil {
			return nil, err
		}
		if part := row[lane.X : lane.X+lane.Width]; source == nil {
			clear(part)
		} else {
			copy(part, source[lane.X:])
		}
	}
	for len(r.slides) > 0 && r.slides[0].Y+r.slides[0].Height <= r.y {
		r.slides = r.slides[1:]
	}
	if len(r.slides) > 0 && r.slides[0].Y <= r.y {
		copy(r.unslid, row)
		for x, source := range r.slides[0].sources {
			row[x] = r.unslid[source]
		}
	}
	r.y++
	return row, nil
}

func (r *movedRows) sourceOf(lane int) ([]uint32, error) {
	switch source := r.sources[lane][r.y]; {
	case source >= 0:
		return r.cursors[lane].Row(r.expected, source)
	case r.filler != nil:
		return r.cursors[len(r.Lanes)].Row(r.filler, r.y)
	}
	return nil, nil
}

// Cursor reads chosen rows of one image, from top to bottom.
type Cursor struct {
	rows raster.Rows
	row  []uint32
	next int
}

// Row is valid until the next call.
func (c *Cursor) Row(image raster.Image, y int) (row []uint32, err error) {
	if c.rows == nil {
		c.rows, c.next = image.Rows(y), y
	}
	for ; c.next <= y && err == nil; c.next++ {
		c.row, err = c.rows.Next()
	}
	return c.row, err
}
