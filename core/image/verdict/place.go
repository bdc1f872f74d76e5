package verdict

import (
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// Being odd, the bases lose no bits.
const columnBase, rowBase = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f

// placeWeights weigh a pixel by a power for its column and one for its row.
// A sum of weighted hashes can be taken in any order, and moved by a multiplication.
type placeWeights struct {
	// columnSums[x] adds up the weights of the columns before x.
	columnSums []uint64
	row        uint64
}

func newPlaceWeights(width int) placeWeights {
	w := placeWeights{columnSums: make([]uint64, width+1)}
	for x, weight := 0, uint64(1); x < width; x, weight = x+1, weight*columnBase {
		w.columnSums[x+1] = w.columnSums[x] + weight
	}
	return w
}

func (w *placeWeights) startRow(y int) { w.row = power(rowBase, y) }

func (w *placeWeights) of(x, end int) uint64 { return (w.columnSums[end] - w.columnSums[x]) * w.row }

// placeless makes a weighted sum the same wherever its pixels lie: it moves their box's corner to one far point.
func placeless(sum uint64, box raster.Box) uint64 {
	const far = 1 << 21
	return kernel.Mix(1, sum*power(columnBase, far-box.X)*power(rowBase, far-box.Y))
}

func power(base uint64, exponent int) uint64 {
	result := uint64(1)
	for ; exponent > 0; exponent, base = exponent>>1, base*base {
		if exponent&1 == 1 {
			result *= base
		}
	}
	return result
}
