// Package deflate reads and writes the compressed rows of a PNG (RFC 1950 and 1951).
//
// Inflating is most of the time of every comparison. A screenshot is mostly long copies, which a general inflater
// makes through calls out of the module; this one makes them with vectors, and lends out its rows in place.
package deflate

const (
	windowBytes   = 32 << 10
	minMatch      = 3
	maxMatch      = 258
	endOfBlock    = 256
	firstLength   = 257
	textSymbols   = 286 // literals, the end of a block, and lengths
	distanceKinds = 30
)

// Kinds of block.
const (
	stored = iota
	fixedCodes
	ownCodes
)

// A block's header gives its codes' lengths in a small code of its own, with these symbols for runs.
const (
	repeatLast = 16 + iota
	fewZeros
	manyZeros
)

var headerOrder = [...]uint8{repeatLast, fewZeros, manyZeros, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// How many bits of a length and of a distance are in its symbol, for [prefix.Range].
const (
	lengthTopBits   = 2
	distanceTopBits = 1
)
