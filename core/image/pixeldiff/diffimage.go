package pixeldiff

import "stepglass/core/image/raster"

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
	row  []uint32
}

func (d *diffRows) Next() ([]uint32, error) {
	if err := d.Step(); err != nil {
		return nil, err
	}
	if d.Repeats && d.row != nil {
		return d.row, nil
	}
	d.row = d.ring.Take(d.cover.Width)
	last, grey := uint32(0), faded(0)
	for x, pixel := range d.A[raster.Reach] {
		if pixel != last {
			last, grey = pixel, faded(pixel)
		}
		d.row[x] = grey
	}
	d.markRow(d.row)
	return d.row, nil
}
