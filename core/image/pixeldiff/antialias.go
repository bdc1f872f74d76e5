package pixeldiff

import (
	"math"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// The detector is Vyšniauskas's, from "Anti-aliased pixel and intensity slope detector" (2009): a pixel is
// anti-aliasing if it lies on a slope whose darkest or brightest end is a solid area in both images.

// A pixel with more equal neighbours than this is solid. The image's edge counts as one.
const maxEqualOnSlope = 2

// neighbours are in Playwright's order, which settles ties for darkest and brightest.
var neighbours = [8]struct{ dx, dy int }{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}

func antiAliased(image, other *raster.Window, x int) bool {
	// Equal colours are equally bright, so this settles most pixels without arithmetic.
	if solid(image, x, raster.Reach) {
		return false
	}
	own := brightness(onWhite(image[raster.Reach][x]))
	// Rises are compared by their bits, which needs no branch: as unsigned numbers the most negative
	// rise is the largest, and as signed ones the most positive.
	const negativeZero = 1 << 63
	lowest, highest := uint64(negativeZero), int64(0)
	var darkest, brightest, equal, onEdge int
	for i, step := range &neighbours {
		row := image[raster.Reach+step.dy]
		if uint(x+step.dx) >= uint(len(row)) {
			onEdge = 1
			continue
		}
		neighbour := row[x+step.dx]
		level := opaqueBrightness(neighbour)
		if neighbour < kernel.Opaque {
			level = brightness(onWhite(neighbour))
		}
		rise := math.Float64bits(own - level)
		if rise == 0 {
			equal++
		}
		if rise > lowest {
			brightest = i
		}
		if int64(rise) > highest {
			darkest = i
		}
		lowest, highest = max(lowest, rise), max(highest, int64(rise))
	}
	if equal+onEdge > maxEqualOnSlope || lowest == negativeZero || highest == 0 {
		return false
	}
	for _, end := range [...]int{brightest, darkest} {
		x, y := x+neighbours[end].dx, raster.Reach+neighbours[end].dy
		if solid(image, x, y) && solid(other, x, y) {
			return true
		}
	}
	return false
}

func solid(image *raster.Window, x, y int) bool {
	above, row, below := image[y-1], image[y], image[y+1]
	pixel := row[x]
	if x > 0 && x+1 < len(row) && x+1 < len(above) && x+1 < len(below) {
		return same(pixel, above[x-1])+same(pixel, above[x])+same(pixel, above[x+1])+same(pixel, row[x-1])+
			same(pixel, row[x+1])+same(pixel, below[x-1])+same(pixel, below[x])+same(pixel, below[x+1]) > maxEqualOnSlope
	}
	equal := 1
	for _, step := range &neighbours {
		if row := image[y+step.dy]; uint(x+step.dx) < uint(len(row)) {
			equal += same(pixel, row[x+step.dx])
		}
	}
	return equal > maxEqualOnSlope
}

// same is 1 for equal pixels, without a branch.
func same(p, q uint32) int { return int((uint64(p^q) - 1) >> 63) }
