package rewrite

import (
	"encoding/binary"
	"slices"
)

const (
	pageBytes = 1 << 16
	// Zeros compress to nothing, and a segment's header does not.
	maxGapBytes = 64
)

// State is what an instance holds after its _initialize.
type State struct {
	Memory  []byte
	Globals []uint64
}

// Started gives a module whose instances begin in that state, and whose _initialize has nothing left to do.
// It drops what only a profiler or a traceback reads, and changes state.Memory to do so.
func Started(module []byte, state State) (out []byte, err error) {
	defer explainPanic(&err)
	sections := slices.DeleteFunc(readSections(module), holdsNames)
	clearTracebacks(state.Memory)
	const oneMemory, noMaximum = 1, 0
	find(sections, memorySection).body = binary.AppendUvarint([]byte{oneMemory, noMaximum}, uint64(len(state.Memory)/pageBytes))
	find(sections, dataSection).body = dataOf(state.Memory)
	globals := find(sections, globalSection)
	globals.body = withValues(reader{globals.body}, state.Globals)
	initialize := exportedFunction(reader{find(sections, exportSection).body}, "_initialize")
	editFunctions(sections, func(index int, body []byte) []byte {
		if index == initialize {
			const noLocals = 0
			return []byte{noLocals, opEnd}
		}
		return body
	})
	return writeSections(sections), nil
}

func dataOf(memory []byte) []byte {
	var segments []byte
	count := 0
	for start := 0; start < len(memory); start++ {
		if memory[start] == 0 {
			continue
		}
		last := start
		for at := start; at < len(memory) && at-last <= maxGapBytes; at++ {
			if memory[at] != 0 {
				last = at
			}
		}
		segments = appendSized(append(appendConstant(append(segments, 0), start), opEnd), memory[start:last+1])
		start, count = last, count+1
	}
	return append(binary.AppendUvarint(nil, uint64(count)), segments...)
}

func withValues(globals reader, values []uint64) []byte {
	count := globals.number()
	out := binary.AppendUvarint(nil, uint64(count))
	for _, value := range values[:count] {
		typeAndMutability, initial, end := globals.take(2), globals.instruction(), globals.instruction()
		if initial.op == opI32Const {
			value = uint64(int32(value))
		} else if initial.op != opI64Const {
			panic("a global is not a whole number")
		}
		out = append(appendSigned(append(append(out, typeAndMutability...), initial.op), int64(value)), end.op)
	}
	return out
}

func exportedFunction(exports reader, name string) int {
	for range exports.number() {
		if exported, _, index := string(exports.sized()), exports.byte(), exports.number(); exported == name {
			return index
		}
	}
	panic("there is no export " + name)
}
