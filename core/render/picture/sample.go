package picture

import (
	"math"

	"stepglass/core/image/align"
	"stepglass/core/image/kernel"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
)

const (
	maxSamples = 6
	// beyond is the colour where one image is smaller than the other.
	beyond = 0xff808080
	// Playwright fades the page behind its marks too far to make out at this size.
	fadeGain = 3
)

// sampler scales a crop of an image onto a part of the canvas.
type sampler struct {
	canvas       *raster.Canvas
	left, width  int
	top, height  int
	crop         raster.Box
	stepX, stepY float64
}

// samplesFor is how many points to average along one canvas pixel.
func samplesFor(step float64) int {
	if step <= 1 {
		return 1
	}
	return min(maxSamples, int(math.Ceil(3*step)))
}

func position(origin, index, samples int, step float64) int {
	return origin + int((float64(index)+0.5)*step/float64(samples))
}

func (s sampler) paint(image raster.Image, isDiff bool) error {
	across, down := samplesFor(s.stepX), samplesFor(s.stepY)
	columns := make([]int, s.width*across)
	for i := range columns {
		columns[i] = min(position(s.crop.X, i, across, s.stepX), s.crop.Right()-1)
	}
	source := cursor{image: image, y: s.crop.Y - 1}
	sums, marks := make([]uint64, s.width), make([]uint32, s.width)
	if isDiff {
		source.onRow = func(row []uint32) { s.keepMarks(row, marks) }
	}
	for y := range s.height {
		for i := range down {
			if err := source.seek(min(position(s.crop.Y, y*down+i, down, s.stepY), s.crop.Bottom()-1)); err != nil {
				return err
			}
			for at, x := range columns {
				pixel := uint64(source.at(x, isDiff))
				sums[at/across] += (pixel | pixel<<24) & 0x00ff00ff00ff00ff
			}
		}
		// The rows between samples can hold marks too.
		if err := source.seek(min(s.crop.Y+int(float64(y+1)*s.stepY+1e-6), s.crop.Bottom()) - 1); err != nil {
			return err
		}
		count := uint64(across * down)
		for x, sum := range sums {
			pixel := uint32(sum&0xffff/count|sum>>32&0xffff/count<<8|sum>>16&0xffff/count<<16) | kernel.Opaque
			if marks[x] != 0 {
				pixel = marks[x]
			}
			s.canvas.Row(s.top + y)[s.left+x] = pixel
		}
		clear(sums)
		clear(marks)
	}
	return nil
}

// keepMarks notes every mark of a row in the canvas column that covers it, so that none is averaged away.
func (s sampler) keepMarks(row []uint32, marks []uint32) {
	if red, yellow := kernel.CountMarks(row); red+yellow == 0 {
		return
	}
	for x := range marks {
		from := s.crop.X + int(float64(x)*s.stepX+1e-6)
		to := min(len(row), max(from+1, s.crop.X+int(float64(x+1)*s.stepX+1e-6)))
		if marks[x] == kernel.Red || from >= to {
			continue
		}
		if red, yellow := kernel.CountMarks(row[from:to]); red > 0 {
			marks[x] = kernel.Red
		} else if yellow > 0 {
			marks[x] = kernel.Yellow
		}
	}
}

// cursor reads forwards only. Past the image's end its row is nil.
type cursor struct {
	align.Cursor
	image raster.Image
	// row is the image's at y.
	row []uint32
	y   int
	// onRow sees every row that is passed or stayed on.
	onRow func([]uint32)
}

func (c *cursor) seek(y int) (err error) {
	y = max(y, c.y)
	for at := min(c.y+1, y); at <= y; at++ {
		c.row, c.y = nil, at
		if at < c.image.Size().Height {
			if c.row, err = c.Row(c.image, at); err != nil {
				return err
			}
		}
		if c.onRow != nil {
			c.onRow(c.row)
		}
	}
	return nil
}

func (c *cursor) at(x int, isDiff bool) uint32 {
	if x >= len(c.row) {
		return beyond
	}
	pixel := pixeldiff.OnWhite(c.row[x])
	if isDiff && pixel == pixel&255*0x010101|kernel.Opaque {
		return uint32(max(0, 255-fadeGain*(255-int(pixel&255))))*0x010101 | kernel.Opaque
	}
	return pixel
}
