// Package kernel holds the loops that touch every pixel. Each has a plain form, and a SIMD form
// that the module uses and that is tested against the plain one.
//
// A pixel is a uint32 with red in the low byte and straight alpha in the high one.
package kernel

// The colours with which Playwright's diff marks a pixel.
const (
	Red    uint32 = 0xff0000ff
	Yellow uint32 = 0xff00ffff
)

// Opaque is a pixel's alpha byte, full.
const Opaque uint32 = 0xff000000

// Slack is how many pixels Unfilter may touch past the end of each of its rows.
const Slack = 20

// PNG's row filters.
const (
	FilterNone = iota
	FilterSub
	FilterUp
	FilterAverage
	FilterPaeth
)

// block is how many pixels a SIMD loop takes at once. Each pass of a loop is dear in Go's wasm.
const block = 16

const (
	hashPrime1 = 0x9e3779b1
	hashPrime2 = 0x85ebca77
)

// Unfilter undoes a PNG row filter. filtered has 3 or 4 bytes a pixel; with 3, out is made opaque.
// All three need capacity for Slack more pixels.
func Unfilter(filter byte, filtered []byte, above, out []uint32) {
	unfilter(filter, filtered, above, out)
}

// Equal compares two byte strings of one length. bytes.Equal takes a byte at a time in wasm.
func Equal(a, b []byte) bool { return CommonPrefix(a, b) == len(a) }

// CommonPrefix is the number of leading bytes that a and b share.
func CommonPrefix(a, b []byte) int {
	size := min(len(a), len(b))
	at := skipEqual(a[:size], b[:size])
	for at < size && a[at] == b[at] {
		at++
	}
	return at
}

// CountMarks counts a row's red and yellow pixels.
func CountMarks(row []uint32) (red, yellow int) { return countMarks(row) }

// Differing lists the columns where a channel differs by more than tolerance, or where the pixels
// differ at all and one is translucent. columns must be as long as the rows.
func Differing(a, b []uint32, tolerance uint8, columns []int32) []int32 {
	return columns[:differing(a, b[:len(a)], tolerance, columns[:len(a)])]
}

// EqualNeighbours counts, for each pixel of row, how many of the eight around it equal it. The image's edge
// counts as one. above or below is nil at the edge.
func EqualNeighbours(above, row, below, counts []uint32) {
	done := 0
	if above != nil && below != nil {
		done = equalNeighboursInside(above[:len(row)], row, below[:len(row)], counts[:len(row)])
	}
	counts[0] = equalNeighboursPlain(above, row, below, 0)
	for x := 1 + done; x < len(row); x++ {
		counts[x] = equalNeighboursPlain(above, row, below, x)
	}
}

// Hash tells rows apart. It is not proof against someone who wants two rows to collide.
func Hash(row []uint32) uint64 {
	whole := len(row) &^ (block - 1)
	lanes := hashLanes(row[:whole])
	var hash uint64
	for _, part := range [][]uint32{lanes[:], row[whole:]} {
		for _, word := range part {
			hash = Mix(hash, uint64(word))
		}
	}
	return hash
}

// Mix folds a value into a hash.
func Mix(hash, value uint64) uint64 {
	hash = (hash ^ value + 1) * 0x9e3779b97f4a7c15
	hash = (hash ^ hash>>32) * 0xd6e8feb86659fd93
	return hash ^ hash>>32
}
