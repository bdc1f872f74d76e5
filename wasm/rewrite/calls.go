package rewrite

import "slices"

// runtimeFunctions has the numbers of the functions whose calls are special.
type runtimeFunctions struct{ deferReturn, sigpanic, memmove int }

func findRuntimeFunctions(names section) runtimeFunctions {
	return runtimeFunctions{
		deferReturn: functionNamed(names, "runtime.deferreturn"),
		sigpanic:    functionNamed(names, "runtime.sigpanic"),
		memmove:     functionNamed(names, "runtime.memmove"),
	}
}

// A call is `i32.const 0  call f  global.get SP  local.set SP  br_if <unwind>`, with its arguments on Go's stack.
const (
	callLength = 5
	spLocal    = 1
	spGlobal   = 0
)

// simplifyCalls replaces the two calls that fill hot loops. Around any call, an engine empties its registers.
func simplifyCalls(code []instruction, known runtimeFunctions) []instruction {
	simpler := code[:0]
	for len(code) > 0 {
		switch calleeAt(code) {
		case known.sigpanic:
			// A failed nil check always unwinds, so the code after it need not allow for a return.
			simpler, code = append(simpler, code[0], code[1], instruction{op: opReturn, bytes: []byte{opReturn}}), code[callLength:]
		case known.memmove:
			simpler, code = append(simpler, instruction{op: opNop, bytes: inlineMove}), code[callLength:]
		default:
			simpler, code = append(simpler, code[0]), code[1:]
		}
	}
	return simpler
}

// calleeAt gives -1 unless code begins with a direct call.
func calleeAt(code []instruction) int {
	if len(code) < callLength || code[0].op != opI32Const || code[1].op != opCall || code[callLength-1].op != opBrIf {
		return -1
	}
	return code[1].arg
}

// inlineMove does what memmove does. Inflating is millions of copies of a few bytes, and for memory.copy an engine
// calls out of the module. So up to 16 bytes are blended into the vector at the destination, whose other bytes are
// written back as they were. That is safe with one thread, unless a vector would reach past the end of the memory.
var inlineMove = func() []byte {
	argument := func(offset byte) []byte { return []byte{opLocalGet, spLocal, opI32Load, 2, offset} }
	to, from, size := argument(8), argument(16), argument(24)
	beforeLastPage := func(address []byte) []byte {
		return slices.Concat(address, []byte{opI32Const, 16, opI32ShrU, opI32Const, 1, opI32Add, opMemorySize, 0, opI32LtU, opI32And})
	}
	load, store := []byte{opSIMD, simdLoad, 0, 0}, []byte{opSIMD, simdStore, 0, 0}
	laneNumbers := []byte{opSIMD, simdConst, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	lanesToCopy := slices.Concat(size, []byte{opSIMD, simdSplatBytes}, laneNumbers, []byte{opSIMD, simdGreaterBytes})
	popReturnAddress := []byte{opLocalGet, spLocal, opI32Const, 8, opI32Add, opLocalTee, spLocal, opGlobalSet, spGlobal}
	return slices.Concat(
		size, []byte{opI32Const, 16, opI32LeU}, beforeLastPage(to), beforeLastPage(from), []byte{opIf, noResult},
		to, from, load, to, load, lanesToCopy, []byte{opSIMD, simdBitSelect}, store,
		[]byte{opElse},
		to, from, size, []byte{opBulk, bulkCopy, 0, 0},
		[]byte{opEnd}, popReturnAddress,
	)
}()
