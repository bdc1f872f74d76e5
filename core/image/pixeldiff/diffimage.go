package pixeldiff

import (
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// DiffImage is the picture that Playwright would draw of the two: the expected image faded, under the marks.
func DiffImage(expected, actual raster.Image, threshold Threshold) raster.Image {
	return diffImage{expected, actual, threshold}
}

type diffImage struct {
	expected, actual raster.Image
	threshold        Threshold
}

func (d diffImage) Size() raster.Size { return d.expected.Size().Cover(d.actual.Size()) }

func (d diffImage) Rows(from int) raster.Rows {
	return &diffRows{comparer: newComparer(d.expected, d.actual, d.threshold, from)}
}

type diffRows struct {
	*comparer
	ring raster.Ring
	// faded is the expected image's row, and row is that with its marks.
	faded, row []uint32
}

func (d *diffRows) Next() ([]uint32, error) {
	if err := d.Step(); err != nil {
		return nil, err
	}
	if d.Repeats && d.row != nil {
		return d.row, nil
	}
	d.fade()
	d.row = d.ring.Take(d.cover.Width)
	copy(d.row, d.faded)
	d.markRow(d.row)
	return d.row, nil
}

// fade brings faded down to the middle row. Most of it is as it was in the row above.
func (d *diffRows) fade() {
	row, above := d.A[raster.Reach], d.A[raster.Reach-1]
	if d.faded == nil {
		d.faded = make([]uint32, len(row))
		for x, pixel := range row {
			d.faded[x] = faded(pixel)
		}
		return
	}
	if raster.Same(row, above) {
		return
	}
	out := d.faded
	for _, x := range kernel.Differing(row, above, 0, d.columns) {
		if pixel := row[x]; pixel >= kernel.Opaque {
			out[x] = pale(opaqueBrightness(pixel), 255)
		} else {
			out[x] = faded(pixel)
		}
	}
}
