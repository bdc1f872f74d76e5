package prefix

import (
	"encoding/binary"
	"unsafe"
)

// padding lets a decoder load whole words near the end, and check for the end only once for each symbol.
const padding = 48

// Input is a string of bits, lowest first, and a place in it. Bits past the end read as zeros.
type Input struct {
	data []byte
	// At counts the bits that have been taken.
	At int
}

// NewInput copies the parts into one string.
func NewInput(parts ...[]byte) Input {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	data := make([]byte, 0, size+padding)
	for _, part := range parts {
		data = append(data, part...)
	}
	return Input{data: data}
}

// Bytes is the whole string.
func (in *Input) Bytes() []byte { return in.data }

// Overrun reports whether more bits were taken than there are.
func (in *Input) Overrun() bool { return in.At > 8*len(in.data) }

// Peek gives at least the next 56 bits.
func (in *Input) Peek() uint64 {
	return binary.LittleEndian.Uint64(in.data[min(in.At>>3, len(in.data)):cap(in.data)]) >> (in.At & 7)
}

// Take reads a number of count bits.
func (in *Input) Take(count int) int {
	value := int(in.Peek() & (1<<count - 1))
	in.At += count
	return value
}

// Symbol reads one code, by a table that has no [Link].
func (in *Input) Symbol(table []Entry) Entry {
	entry := table[int(in.Peek())&(len(table)-1)]
	in.At += int(entry.Length())
	return entry
}

// Cursor is an [Input] for the loops that decode pixels. It is passed by value, so that it stays in registers.
// It checks nothing: ask Near before every three calls of Refill.
type Cursor struct {
	// Bits are the next ones. After a Refill at least 56 are valid.
	Bits  uint64
	count uint64
	next  unsafe.Pointer
}

// Cursor starts at the input's place, which must not be past its end. It also gives the limit for Near.
func (in *Input) Cursor() (cursor Cursor, limit unsafe.Pointer) {
	start := unsafe.Pointer(unsafe.SliceData(in.data))
	return Cursor{next: unsafe.Add(start, in.At>>3)}.Refill().Skip(uint64(in.At & 7)), unsafe.Add(start, len(in.data)+8)
}

// MoveTo takes what the cursor has taken.
func (in *Input) MoveTo(c Cursor) {
	in.At = 8*int(uintptr(c.next)-uintptr(unsafe.Pointer(unsafe.SliceData(in.data)))) - int(c.count)
}

// Near is false only when the cursor has gone past the input's end.
func (c Cursor) Near(limit unsafe.Pointer) bool { return uintptr(c.next) < uintptr(limit) }

// Refill tops up the bits, without a branch.
func (c Cursor) Refill() Cursor {
	return Cursor{c.Bits | *(*uint64)(c.next)<<(c.count&63), c.count | 56, unsafe.Add(c.next, c.count>>3^7)}
}

// Skip drops bits that have been used.
func (c Cursor) Skip(count uint64) Cursor {
	return Cursor{c.Bits >> (count & 63), c.count - count, c.next}
}

// Low is the next count bits.
func (c Cursor) Low(count uint64) int { return int(c.Bits & (1<<(count&63) - 1)) }

// At is table[index], for a table's address and an index that is known to be in it.
func At(table *Entry, index int) Entry { return *(*Entry)(unsafe.Add(unsafe.Pointer(table), 4*index)) }
