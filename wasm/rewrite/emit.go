package rewrite

import (
	"encoding/binary"
	"slices"
)

// emitter writes blocks joined by direct branches.
//
// The PC is 0 while code runs. To reach a landing inside a loop, other than at the loop's first entry,
// it holds the landing's PC: a table at the top of each loop on the way leads further in, and the landing clears it.
type emitter struct {
	blocks []basicBlock
	out    []byte
	// labels has, for each open construct from the outside in, the blocks that a branch to it can enter.
	labels   [][]int
	hasLoops bool
}

func (e *emitter) emitAsIs(code []instruction) {
	for _, in := range code {
		e.out = append(e.out, in.bytes...)
	}
}

func (e *emitter) emitFunction() {
	var landings []int
	for i, block := range e.blocks {
		if block.landing {
			landings = append(landings, i)
		}
	}
	items := nest(e.blocks, landings, func(int) bool { return true })
	e.hasLoops = slices.ContainsFunc(items, func(it item) bool { return it.body != nil })
	e.markSideEntries(items)
	e.emitItems(items, 0)
}

func (e *emitter) markSideEntries(items []item) {
	for _, it := range items {
		for _, entry := range it.entries[1:] {
			e.blocks[entry].landing = true
		}
		e.markSideEntries(it.body)
	}
}

func (e *emitter) open(op byte, enters []int) {
	e.out, e.labels = append(e.out, op, noResult), append(e.labels, enters)
}

func (e *emitter) close() { e.out, e.labels = append(e.out, opEnd), e.labels[:len(e.labels)-1] }

func (e *emitter) emitItems(items []item, first int) {
	for _, it := range slices.Backward(items) {
		e.open(opBlock, it.entries)
	}
	e.emitWayIn(items, first)
	for i, it := range items {
		e.close()
		if it.body == nil {
			e.emitBlock(it.entries[0], i+1 < len(items))
			continue
		}
		e.open(opLoop, it.entries[:1])
		e.emitItems(it.body, it.entries[0])
		e.close()
	}
}

// emitWayIn goes to the first block, or to the item that holds the landing which the PC names.
func (e *emitter) emitWayIn(items []item, first int) {
	low, high, labelAt := 1<<16, -1, map[int]int{}
	for i, it := range items {
		it.eachBlock(func(index int) {
			if block := e.blocks[index]; block.landing {
				low, high = min(low, block.firstPC), max(high, block.lastPC)
				for pc := block.firstPC; pc <= block.lastPC; pc++ {
					labelAt[pc] = 1 + i
				}
			}
		})
	}
	if high < 0 {
		e.branch(opBr, e.labelOf(first), 0)
		return
	}
	e.out = append(e.out, opLocalGet, pcLocal, opI32Eqz)
	e.branch(opBrIf, e.labelOf(first), 0)
	// Label 0 is this block, which traps.
	e.out = append(appendConstant(append(e.out, opBlock, noResult, opLocalGet, pcLocal), low), opI32Sub, opBrTable)
	e.out = binary.AppendUvarint(e.out, uint64(high+1-low))
	for pc := low; pc <= high+1; pc++ {
		e.out = binary.AppendUvarint(e.out, uint64(labelAt[pc]))
	}
	e.out = append(e.out, opEnd, opUnreachable)
}

// emitBlock is told whether the innermost label is that of the next item, which needs no branch.
func (e *emitter) emitBlock(index int, followed bool) {
	if e.blocks[index].landing {
		e.clearPC()
	}
	for steps := e.blocks[index].steps; len(steps) > 0; steps = steps[1:] {
		switch s := steps[0]; {
		case s.op == opIf && s.arg == noResult && e.isDirect(steps[1]) && steps[2].op == opEnd:
			e.branch(opBrIf, e.labelOf(steps[1].jumpTo), steps[1].depth-1)
			steps = steps[2:]
		case s.jumpTo >= 0:
			e.jump(s, followed && len(steps) == 1)
		case s.unwinds:
			// The same bytes everywhere pack better than a branch, whose depth varies.
			e.out = append(e.out, opIf, noResult, opI32Const, 1, opReturn, opEnd)
		default:
			e.out = append(e.out, s.bytes...)
			// Go borrows the PC's local for the function's number.
			if s.op == opCallIndirect {
				e.clearPC()
			}
		}
	}
}

func (e *emitter) clearPC() {
	if e.hasLoops {
		e.out = append(e.out, opI32Const, 0, opLocalSet, pcLocal)
	}
}

// isDirect reports whether a step is a jump that needs no PC.
func (e *emitter) isDirect(s step) bool {
	return s.jumpTo >= 0 && e.labels[e.labelOf(s.jumpTo)][0] == s.jumpTo
}

func (e *emitter) jump(s step, mayFallThrough bool) {
	if !e.isDirect(s) {
		e.out = append(appendConstant(e.out, e.blocks[s.jumpTo].firstPC), opLocalSet, pcLocal)
	}
	if label := e.labelOf(s.jumpTo); !mayFallThrough || label != len(e.labels)-1 {
		e.branch(opBr, label, s.depth)
	}
}

func (e *emitter) branch(op byte, label, depth int) {
	e.out = binary.AppendUvarint(append(e.out, op), uint64(depth+len(e.labels)-1-label))
}

func (e *emitter) labelOf(block int) int {
	for at, enters := range slices.Backward(e.labels) {
		if slices.Contains(enters, block) {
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
