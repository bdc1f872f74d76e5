package prefix

import "math/bits"

// Lengths and distances are written like floating-point numbers: a symbol has the exponent and the top few bits,
// and the other bits follow it.

// Range gives the least number that a symbol stands for, and how many bits follow it.
func Range(symbol, topBits int) (least, extraBits int) {
	extraBits = max(0, symbol>>topBits-1)
	return (symbol - extraBits<<topBits) << (extraBits & 31), extraBits
}

// SymbolOf is the inverse of [Range].
func SymbolOf(number, topBits int) (symbol, extraBits int) {
	extraBits = max(0, bits.Len64(uint64(number))-topBits-1)
	return extraBits<<topBits + number>>(extraBits&31), extraBits
}
