package raster

// Reach is how many rows a [Window] holds above and below its middle one.
const Reach = 2

// Window is a row with its neighbours. Rows outside the image are nil.
type Window [2*Reach + 1][]uint32

// Slider moves a window down each of two images. Both are padded with transparent black to one size, the cover,
// as Playwright pads them, or cut to it.
type Slider struct {
	A, B Window
	// Y is the middle row.
	Y int
	// Repeats is set when both windows are the same as at the row before.
	Repeats bool

	cover    Size
	pair     *Pair
	padded   [2]padding
	sameRows int
	start    int
}

type padding struct {
	ring  Ring
	blank []uint32
}

// NewSlider makes a slider whose first step lands on row from.
func NewSlider(a, b Image, cover Size, from int) *Slider {
	top := max(0, from-Reach)
	return &Slider{Y: top - Reach - 1, start: from, cover: cover, pair: NewPair(a, b, top)}
}

// Step moves down one row.
func (s *Slider) Step() error {
	for {
		var a, b []uint32
		if s.Y++; s.Y+Reach < s.cover.Height {
			var err error
			if a, b, err = s.pair.Next(); err != nil {
				return err
			}
			a, b = s.padded[0].fit(a, s.cover.Width), s.padded[1].fit(b, s.cover.Width)
		}
		if s.sameRows++; !Same(a, s.A[2*Reach]) || !Same(b, s.B[2*Reach]) {
			s.sameRows = 0
		}
		s.Repeats = s.sameRows >= len(s.A)
		s.A = Window{s.A[1], s.A[2], s.A[3], s.A[4], a}
		s.B = Window{s.B[1], s.B[2], s.B[3], s.B[4], b}
		if s.Y >= s.start {
			return nil
		}
	}
}

func (p *padding) fit(row []uint32, width int) []uint32 {
	switch {
	case len(row) >= width:
		return row[:width]
	case row == nil:
		if p.blank == nil {
			p.blank = make([]uint32, width)
		}
		return p.blank
	}
	wider := p.ring.Take(width)
	copy(wider, row)
	return wider
}
