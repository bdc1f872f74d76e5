package rewrite

import (
	"encoding/binary"
	"fmt"
)

const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalSet    = 0x24
	opI32Load      = 0x28
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI32LtU       = 0x49
	opI32LeU       = 0x4d
	opI32Add       = 0x6a
	opI32Sub       = 0x6b
	opI32And       = 0x71
	opI32ShrU      = 0x76
	opLastNumeric  = 0xc4
	opBulk         = 0xfc
	opSIMD         = 0xfd
	noResult       = 0x40
)

// What follows opBulk and opSIMD.
const (
	bulkLastConversion = 7
	bulkCopy           = 10
	bulkFill           = 11

	simdLoad         = 0
	simdStore        = 11
	simdConst        = 12
	simdShuffle      = 13
	simdSplatBytes   = 15
	simdGreaterBytes = 39
	simdBitSelect    = 82
)

// reader panics past its end; Module turns that into an error.
type reader struct{ rest []byte }

func (r *reader) take(count int) []byte {
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) byte() byte { return r.take(1)[0] }

// number also passes over a signed number, whose value is right only if it is not negative.
func (r *reader) number() int {
	length := 1
	for r.rest[length-1]&0x80 != 0 {
		length++
	}
	value, _ := binary.Uvarint(r.take(length))
	return int(value)
}

func (r *reader) sized() []byte { return r.take(r.number()) }

type instruction struct {
	op byte
	// arg is the first immediate, where that is a number.
	arg   int
	bytes []byte
}

// targets are the labels of a br_table, the default one last.
func (in instruction) targets() (labels []int) {
	r := reader{in.bytes[1:]}
	for range r.number() + 1 {
		labels = append(labels, r.number())
	}
	return labels
}

// instruction knows the immediates of everything that Go emits. It panics at anything else,
// where a wrong guess at the length would garble the code that follows.
func (r *reader) instruction() instruction {
	start := r.rest
	in := instruction{op: r.byte()}
	switch op := in.op; {
	case op == opBrTable:
		for range r.number() + 1 {
			r.number()
		}
	case op == opCallIndirect || op >= opI32Load && op <= opLastStore:
		r.number()
		r.number()
	case op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == opCall,
		op >= opLocalGet && op <= opGlobalSet, op > opLastStore && op <= opI64Const:
		in.arg = r.number()
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opBulk:
		r.bulkImmediates(r.number())
	case op == opSIMD:
		r.simdImmediates(r.number())
	case op <= opNop, op == opElse, op == opEnd, op == opReturn, op == opDrop, op == opSelect, op >= opI32Eqz && op <= opLastNumeric:
	default:
		panic(fmt.Sprintf("unknown opcode %#x", op))
	}
	in.bytes = start[:len(start)-len(r.rest)]
	return in
}

func (r *reader) bulkImmediates(op int) {
	switch {
	case op == bulkCopy:
		r.take(2)
	case op == bulkFill:
		r.take(1)
	case op > bulkLastConversion:
		panic(fmt.Sprintf("unknown opcode %#x %d", opBulk, op))
	}
}

func (r *reader) simdImmediates(op int) {
	if op > 255 {
		panic(fmt.Sprintf("unknown opcode %#x %d", opSIMD, op))
	}
	onLane := op >= 84 && op <= 91
	if inMemory := op <= simdStore || onLane || op == 92 || op == 93; inMemory {
		r.number()
		r.number()
	}
	if op == simdConst || op == simdShuffle {
		r.take(16)
	} else if onLane || op >= 21 && op <= 34 {
		r.take(1)
	}
}
