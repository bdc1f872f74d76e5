// Package prefix has the canonical prefix (Huffman) codes that deflate and lossless WebP share.
// Both write a code's first bit lowest.
package prefix

import (
	"math/bits"
	"slices"
)

// MaxLength is the longest code, in bits.
const MaxLength = 15

// Entry is what a table gives for the next bits of input. Its low byte is the code's length,
// and the rest is the meaning that the table's maker gave to the symbol.
type Entry uint32

const (
	// Link marks an entry that leads on to a second table, for codes longer than the first one's index.
	// Its value is where that table starts, and its length is that of the table's index.
	Link Entry = 1 << 15
	// Unused marks bits that begin no code.
	Unused Entry = 1 << 14
)

// Meaning is an entry with a value of up to 16 bits. Bits 8 to 13 are free for the caller.
func Meaning(value int) Entry { return Entry(value) << 16 }

// Value is the number given to [Meaning].
func (e Entry) Value() int { return int(e >> 16) }

// Length is how many bits the code takes.
func (e Entry) Length() uint64 { return uint64(e & 63) }

// Follow gives the index of the entry that a [Link] leads to, for the bits after the first table's.
func (e Entry) Follow(rest uint64) int { return e.Value() + int(rest&(1<<e.Length()-1)) }

// Numbers gives each of count symbols its own number as its meaning.
func Numbers(count int) []Entry {
	meanings := make([]Entry, count)
	for symbol := range meanings {
		meanings[symbol] = Meaning(symbol)
	}
	return meanings
}

// Builder makes decoding tables, and reuses its working memory.
type Builder struct{ sorted []uint16 }

// Table makes a table indexed by indexBits of input, in the memory of into if that is large enough.
// A length of 0 means that the symbol has no code. It gives nil unless the codes use up all strings of bits,
// or there is none, or a single one of one bit.
func (b *Builder) Table(into []Entry, lengths []uint8, meanings []Entry, indexBits int) []Entry {
	var counts, starts [MaxLength + 1]int
	for _, length := range lengths {
		counts[length&MaxLength]++
	}
	used, room := 0, 1<<MaxLength
	for length := 1; length <= MaxLength; length++ {
		starts[length] = used
		used += counts[length]
		room -= counts[length] << (MaxLength - length)
	}
	if room != 0 && (used > 1 || used != counts[1]) {
		return nil
	}
	b.sorted = slices.Grow(b.sorted[:0], used)[:used]
	for symbol, length := range lengths {
		if length != 0 {
			b.sorted[starts[length]] = uint16(symbol)
			starts[length]++
		}
	}

	// The table is doubled for each length, which repeats the shorter codes wherever they belong.
	table := slices.Grow(into[:0], 1<<indexBits)[:1<<indexBits]
	table[0] = Unused
	symbols, code := b.sorted, 0
	for length := 1; length <= indexBits; length++ {
		copy(table[1<<(length-1):], table[:1<<(length-1)])
		for _, symbol := range symbols[:counts[length]] {
			table[firstBitLowest(code)] = meanings[symbol] | Entry(length)
			code += 1 << (MaxLength - length)
		}
		symbols = symbols[counts[length]:]
	}
	return appendLongCodes(table, symbols, code, lengths, meanings, indexBits)
}

// appendLongCodes adds a second table for each group of codes that begin alike.
func appendLongCodes(table []Entry, symbols []uint16, code int, lengths []uint8, meanings []Entry, indexBits int) []Entry {
	for len(symbols) > 0 {
		count := 0
		for room := 1 << (MaxLength - indexBits); room > 0; count++ {
			room -= 1 << (MaxLength - lengths[symbols[count]])
		}
		start, width := len(table), int(lengths[symbols[count-1]])-indexBits
		table[firstBitLowest(code)] = Meaning(start) | Link | Entry(width)
		table = slices.Grow(table, 1<<width)[:start+1<<width]
		for _, symbol := range symbols[:count] {
			length := int(lengths[symbol])
			for at := start + firstBitLowest(code)>>indexBits; at < len(table); at += 1 << (length - indexBits) {
				table[at] = meanings[symbol] | Entry(length)
			}
			code += 1 << (MaxLength - length)
		}
		symbols = symbols[count:]
	}
	return table
}

// firstBitLowest turns round a code that is held with its first bit at the top of MaxLength bits.
func firstBitLowest(code int) int { return int(bits.Reverse16(uint16(code << 1))) }
