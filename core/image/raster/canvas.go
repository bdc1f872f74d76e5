package raster

// Canvas is an image held whole.
type Canvas struct {
	Width, Height int
	Pixels        []uint32
}

// NewCanvas is transparent.
func NewCanvas(width, height int) *Canvas {
	return &Canvas{width, height, make([]uint32, width*height)}
}

// Row can be written to.
func (c *Canvas) Row(y int) []uint32 { return c.Pixels[y*c.Width : (y+1)*c.Width] }

// Size makes a canvas an [Image].
func (c *Canvas) Size() Size { return Size{c.Width, c.Height} }

// Rows makes a canvas an [Image].
func (c *Canvas) Rows(from int) Rows { return &canvasRows{c, from} }

type canvasRows struct {
	*Canvas
	y int
}

func (r *canvasRows) Next() ([]uint32, error) {
	r.y++
	return r.Row(r.y - 1), nil
}
