package rewrite

import (
	"encoding/binary"
	"slices"
)

type emitter struct {
	blocks []basicBlock
	out    []byte
	// labels has, for each open construct from the outside in, the blocks that a branch to it reaches.
	labels [][]int
}

func (e *emitter) emitHandOver(resumer int) {
	e.out = append(e.out, opLocalGet, nextBlockLocal, opIf, noResult, opLocalGet, nextBlockLocal, opCall)
	e.out = append(binary.AppendUvarint(e.out, uint64(resumer)), opReturn, opEnd)
}

func (e *emitter) emitAsIs(code []instruction) {
	for _, in := range code {
		e.out = append(e.out, in.bytes...)
	}
}

func (e *emitter) open(op byte, reaches []int) {
	e.out, e.labels = append(e.out, op, noResult), append(e.labels, reaches)
}

// close traps if it is reached from above, since every block ends with a branch.
func (e *emitter) close() {
	e.out, e.labels = append(e.out, opUnreachable, opEnd), e.labels[:len(e.labels)-1]
}

func (e *emitter) emitItems(items []item, entries []int) {
	for _, it := range slices.Backward(items) {
		e.open(opBlock, it.entries)
	}
	for i, entry := range entries {
		if i+1 < len(entries) {
			e.out = append(appendConstant(append(e.out, opLocalGet, nextBlockLocal), entry), opI32Eq)
			e.branch(opBrIf, entry, 0)
		} else {
			e.branch(opBr, entry, 0)
		}
	}
	for _, it := range items {
		e.close()
		if it.body == nil {
			e.emitBlock(it.entries[0])
			continue
		}
		e.open(opLoop, it.entries)
		e.emitItems(it.body, it.entries)
		e.close()
	}
}

func (e *emitter) emitBlock(index int) {
	for _, s := range e.blocks[index].steps {
		switch {
		case s.jumpTo >= 0:
			e.jump(s.jumpTo, s.depth)
		case s.unwinds:
			e.out = binary.AppendUvarint(append(e.out, s.op), uint64(s.depth+len(e.labels)))
		default:
			e.out = append(e.out, s.bytes...)
		}
	}
}

func (e *emitter) jump(to, depth int) {
	if len(e.labels[e.labelOf(to)]) > 1 {
		e.out = append(appendConstant(e.out, to), opLocalSet, nextBlockLocal)
	}
	e.branch(opBr, to, depth)
}

func (e *emitter) branch(op byte, to, depth int) {
	e.out = binary.AppendUvarint(append(e.out, op), uint64(depth+len(e.labels)-1-e.labelOf(to)))
}

func (e *emitter) labelOf(block int) int {
	for at, reaches := range slices.Backward(e.labels) {
		if slices.Contains(reaches, block) {
			return at
		}
	}
	panic("a jump has no label")
}

// appendConstant writes i32.const, whose number is signed.
func appendConstant(out []byte, value int) []byte {
	return appendSigned(append(out, opI32Const), int64(value))
}

func appendSigned(out []byte, value int64) []byte {
	for ; value >= 0x40 || value < -0x40; value >>= 7 {
		out = append(out, byte(value)|0x80)
	}
	return append(out, byte(value)&0x7f)
}
