package vp8l

import (
	"slices"

	"stepglass/core/image/prefix"
)

const (
	// Green's symbols are its values, then lengths, then places in the cache of recent colours.
	firstLength   = 256
	firstCached   = firstLength + 24
	distanceKinds = 40
	maxCacheBits  = 11
	maxIndexBits  = 9
)

// A code's lengths are given in a small code of their own, with these symbols for runs.
const (
	repeatLast = 16 + iota
	fewZeros
	manyZeros
)

var (
	headerOrder = [...]uint8{fewZeros, manyZeros, 0, 1, 2, 3, 4, 5, repeatLast, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	numbers     = prefix.Numbers(firstCached + 1<<maxCacheBits)
)

type code struct {
	table []prefix.Entry
	// mask takes the table's index from the next bits.
	mask uint64
}

// group has the codes for some of an image's tiles.
type group struct{ green, red, blue, alpha, distance code }

func (d *decoder) group(cacheSize int) (g group, sound bool) {
	sizes := [...]int{firstCached + cacheSize, 256, 256, 256, distanceKinds}
	for i, c := range [...]*code{&g.green, &g.red, &g.blue, &g.alpha, &g.distance} {
		d.lengths = append(d.lengths[:0], make([]uint8, sizes[i])...)
		if !d.readLengths(d.lengths) || d.in.Overrun() {
			return g, false
		}
		if *c = d.build(d.lengths); c.table == nil {
			return g, false
		}
	}
	return g, true
}

func (d *decoder) build(lengths []uint8) code {
	used, last, longest := 0, 0, 0
	for symbol, length := range lengths {
		if length != 0 {
			used, last, longest = used+1, symbol, max(longest, int(length))
		}
	}
	switch used {
	case 0:
		return code{}
	case 1:
		// A lone symbol takes no bits.
		return code{table: slices.Clip(numbers[last : last+1])}
	}
	indexBits := min(longest, maxIndexBits)
	return code{d.builder.Table(nil, lengths, numbers, indexBits), 1<<indexBits - 1}
}

func (d *decoder) readLengths(lengths []uint8) bool {
	if listed := d.in.Take(1) == 1; !listed {
		return d.readCodedLengths(lengths)
	}
	count, bits := 1+d.in.Take(1), 1+7*d.in.Take(1)
	for range count {
		symbol := d.in.Take(bits)
		if symbol >= len(lengths) {
			return false
		}
		lengths[symbol], bits = 1, 8
	}
	return true
}

func (d *decoder) readCodedLengths(lengths []uint8) bool {
	var headerLengths [len(headerOrder)]uint8
	for _, symbol := range headerOrder[:4+d.in.Take(4)] {
		headerLengths[symbol] = uint8(d.in.Take(3))
	}
	header, symbolsLeft := d.build(headerLengths[:]), len(lengths)
	if d.in.Take(1) == 1 {
		symbolsLeft = 2 + d.in.Take(2+2*d.in.Take(3))
	}
	if header.table == nil || symbolsLeft > len(lengths) {
		return false
	}
	last := uint8(8)
	for at := 0; at < len(lengths) && symbolsLeft > 0; symbolsLeft-- {
		length, count := uint8(0), 1
		switch symbol := d.in.Symbol(header.table).Value(); symbol {
		case 0:
		case repeatLast:
			length, count = last, 3+d.in.Take(2)
		case fewZeros:
			count = 3 + d.in.Take(3)
		case manyZeros:
			count = 11 + d.in.Take(7)
		default:
			length, last = uint8(symbol), uint8(symbol)
		}
		if at+count > len(lengths) {
			return false
		}
		for end := at + count; at < end; at++ {
			lengths[at] = length
		}
	}
	return true
}
