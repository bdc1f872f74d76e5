package deflate

import (
	"slices"

	"stepglass/core/image/prefix"
)

const (
	textIndexBits     = 11
	distanceIndexBits = 8
	headerIndexBits   = 7
)

// In a table's entry, bits 8 to 11 count the bits that follow the code.
const (
	literal   prefix.Entry = 1 << 12
	blockEnds prefix.Entry = 1 << 13
)

func extraBits(entry prefix.Entry) uint64 { return uint64(entry >> 8 & 15) }

var (
	textMeanings, distanceMeanings = meanings()
	headerMeanings                 = prefix.Numbers(len(headerOrder))
	// The fixed codes have two more symbols of each kind, which stand for nothing.
	fixedLengths = slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8), run(5, distanceKinds+2))
)

func run(length uint8, count int) []uint8 { return slices.Repeat([]uint8{length}, count) }

func meanings() (text, distance []prefix.Entry) {
	ranged := func(symbol, topBits, offset int) prefix.Entry {
		least, extraBits := prefix.Range(symbol, topBits)
		return prefix.Meaning(offset+least) | prefix.Entry(extraBits<<8)
	}
	for value := range endOfBlock {
		text = append(text, prefix.Meaning(value)|literal)
	}
	text = append(text, blockEnds)
	for symbol := range textSymbols - firstLength - 1 {
		text = append(text, ranged(symbol, lengthTopBits, minMatch))
	}
	for symbol := range distanceKinds {
		distance = append(distance, ranged(symbol, distanceTopBits, 1))
	}
	return append(text, prefix.Meaning(maxMatch), prefix.Unused, prefix.Unused), append(distance, prefix.Unused, prefix.Unused)
}

// startBlock reads a block's header.
func (r *Reader) startBlock() bool {
	r.header, r.inBlock = r.in.At, true
	r.final, r.kind = r.in.Take(1) == 1, r.in.Take(2)
	switch r.kind {
	case stored:
		r.in.At = (r.in.At + 7) &^ 7
		r.storedBytes = r.in.Take(16)
		return r.storedBytes^r.in.Take(16) == 0xffff
	case fixedCodes:
		return r.buildTables(fixedLengths, textSymbols+2)
	case ownCodes:
		return r.readCodes()
	}
	return false
}

func (r *Reader) readCodes() bool {
	texts, distances, inHeader := firstLength+r.in.Take(5), 1+r.in.Take(5), 4+r.in.Take(4)
	var headerLengths [len(headerOrder)]uint8
	for _, symbol := range headerOrder[:inHeader] {
		headerLengths[symbol] = uint8(r.in.Take(3))
	}
	r.text = r.builder.Table(r.text, headerLengths[:], headerMeanings, headerIndexBits)
	if r.text == nil || texts > textSymbols || distances > distanceKinds {
		return false
	}
	var all [textSymbols + distanceKinds]uint8
	lengths := all[:texts+distances]
	for at := 0; at < len(lengths); {
		entry := r.in.Symbol(r.text)
		length, count := uint8(0), 1
		switch symbol := entry.Value(); {
		case entry&prefix.Unused != 0, symbol == repeatLast && at == 0:
			return false
		case symbol == repeatLast:
			length, count = lengths[at-1], 3+r.in.Take(2)
		case symbol == fewZeros:
			count = 3 + r.in.Take(3)
		case symbol == manyZeros:
			count = 11 + r.in.Take(7)
		default:
			length = uint8(symbol)
		}
		if at+count > len(lengths) {
			return false
		}
		for end := at + count; at < end; at++ {
			lengths[at] = length
		}
	}
	return r.buildTables(lengths, texts)
}

func (r *Reader) buildTables(lengths []uint8, texts int) bool {
	r.text = r.builder.Table(r.text, lengths[:texts], textMeanings, textIndexBits)
	r.distance = r.builder.Table(r.distance, lengths[texts:], distanceMeanings, distanceIndexBits)
	return r.text != nil && r.distance != nil
}
