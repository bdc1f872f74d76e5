package deflate

import (
	"encoding/binary"
	"slices"

	"stepglass/core/image/prefix"
)

// token is a symbol, with the bits that follow its code: 9 bits of symbol, 4 of count, and then the bits.
// The symbols of distances are numbered after all the others.
type token uint32

func newToken(symbol, extraBits, number int) token {
	return token(symbol | extraBits<<9 | number&(1<<(extraBits&15)-1)<<13)
}

// block gathers tokens, and writes them with codes made for them.
type block struct {
	tokens []token
	out    []byte
	// The bits that do not yet fill a byte.
	bits, count uint64
}

func (b *block) literal(value byte) { b.tokens = append(b.tokens, token(value)) }

// match takes any length from minMatch up.
func (b *block) match(length, distance int) {
	symbol, extraBits := prefix.SymbolOf(distance-1, distanceTopBits)
	from, tokens := newToken(textSymbols+symbol, extraBits, distance-1), b.tokens
	for ; length >= maxMatch+minMatch; length -= maxMatch {
		tokens = append(tokens, textSymbols-1, from)
	}
	if length >= maxMatch {
		tokens, length = append(tokens, firstLength, from), length-minMatch
	}
	symbol, extraBits = prefix.SymbolOf(length-minMatch, lengthTopBits)
	b.tokens = append(tokens, newToken(firstLength+symbol, extraBits, length-minMatch), from)
}

func (b *block) flush(final bool) {
	b.tokens = append(b.tokens, endOfBlock)
	// A code needs two symbols.
	counts := [1 << 9]int{0: 1, textSymbols: 1, textSymbols + 1: 1}
	for _, t := range b.tokens {
		counts[t&511]++
	}
	text, distance := prefix.Lengths(counts[:textSymbols]), prefix.Lengths(counts[textSymbols:][:distanceKinds])
	b.writeHeader(final, slices.Concat(text, distance))
	b.write(b.tokens, slices.Concat(prefix.Codes(text), prefix.Codes(distance)))
	b.tokens = b.tokens[:0]
}

// writeHeader spends four bits on each length. That is about 100 bytes more than the best, in a block of 20 kB.
func (b *block) writeHeader(final bool, lengths []uint8) {
	// This symbol has no code, and so leaves only the bits that follow it.
	const bare = repeatLast
	isFinal := 0
	if final {
		isFinal = 1
	}
	header := []token{
		newToken(bare, 1, isFinal), newToken(bare, 2, ownCodes),
		newToken(bare, 5, textSymbols-firstLength), newToken(bare, 5, distanceKinds-1), newToken(bare, 4, len(headerOrder)-4),
	}
	headerLengths := append(run(4, repeatLast), 0, 0, 0)
	for _, symbol := range headerOrder {
		header = append(header, newToken(bare, 3, int(headerLengths[symbol])))
	}
	for _, length := range lengths {
		header = append(header, token(length))
	}
	b.write(header, prefix.Codes(headerLengths))
}

func (b *block) write(tokens []token, codes []prefix.Entry) {
	at, bits, count := len(b.out), b.bits, b.count
	out := slices.Grow(b.out, 4*len(tokens)+8)
	out = out[:cap(out)]
	for _, t := range tokens {
		code := codes[t&511]
		bits |= (uint64(code.Value()) | uint64(t>>13)<<code.Length()) << (count & 7)
		count += code.Length() + uint64(t>>9&15)
		binary.LittleEndian.PutUint64(out[at:], bits)
		at, bits, count = at+int(count>>3), bits>>(count&56), count&7
	}
	b.out, b.bits, b.count = out[:at], bits, count
}

func (b *block) finish() []byte {
	if b.count > 0 {
		return append(b.out, byte(b.bits))
	}
	return b.out
}
