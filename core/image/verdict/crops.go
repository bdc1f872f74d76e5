package verdict

import (
	"stepglass/core/image/align"
	"stepglass/core/image/raster"
)

const maxCropPixels, maxPixelsOfCrops = 1 << 18, 1 << 20

// crop is a copy of one part of an image.
type crop struct {
	box raster.Box
	*raster.Canvas
}

// cropBudget is how many pixels have been spent on crops.
type cropBudget int

// crop gives nil for a box that is too large, or past the budget.
func (b *cropBudget) crop(box raster.Box) *crop {
	pixels := box.Width * box.Height
	if pixels > maxCropPixels || int(*b)+pixels > maxPixelsOfCrops {
		return nil
	}
	*b += cropBudget(pixels)
	return &crop{box, raster.NewCanvas(box.Width, box.Height)}
}

// fillCrops reads the image once.
func fillCrops(image raster.Image, crops []*crop) error {
	var span raster.Box
	for _, c := range crops {
		span = span.Union(c.box)
	}
	var cursor align.Cursor
	for y := span.Y; y < span.Bottom(); y++ {
		for _, c := range crops {
			if y < c.box.Y || y >= c.box.Bottom() {
				continue
			}
			row, err := cursor.Row(image, y)
			if err != nil {
				return err
			}
			for x, pixel := range row[c.box.X:c.box.Right()] {
				c.Pixels[(y-c.box.Y)*c.Width+x] = visible(pixel)
			}
		}
	}
	return nil
}
