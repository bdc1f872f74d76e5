package rewrite

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
)

// A Go program carries the name, file, lines and inlined calls of each function, to print in a traceback.
// They are a tenth of the packed module, the linker has no flag to leave them out, and no host shows them.
// The numbers below are the layout of the runtime's tables, in runtime/symtab.go and runtime2.go.

// pcHeader starts with this: its magic number, padding, the size of an instruction and that of a pointer.
const pcHeaderStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// Fields of pcHeader and of moduledata, counted in words of 8 bytes.
const (
	headerFunctionCount = 1
	headerNames         = 4
	headerPCTables      = 7
	headerFunctions     = 8
	moduleFuncData      = 43
	moduleTablesEnd     = 44
)

// Fields of _func, counted in words of 4 bytes. The offsets of its PC tables and then of its data follow it.
const (
	funcName         = 1
	funcStackTable   = 4
	funcFileTable    = 5
	funcLineTable    = 6
	funcPCTableCount = 7
	funcFiles        = 8
	funcFirstLine    = 9
	funcDataCount    = 10 // in the top byte
	funcWords        = 11
)

// The kinds of PC table and of data that only a traceback reads.
var (
	tracebackPCTables = []int{2, 3}       // InlTreeIndex, ArgLiveIndex
	tracebackData     = []int{3, 5, 6, 7} // InlTree, ArgInfo, ArgLiveInfo, WrapInfo
)

const noData = 1<<32 - 1

// record is a struct in the module's memory.
type record []byte

func (r record) word(field int) int   { return int(binary.LittleEndian.Uint64(r[8*field:])) }
func (r record) get(field int) int    { return int(binary.LittleEndian.Uint32(r[4*field:])) }
func (r record) set(field, value int) { binary.LittleEndian.PutUint32(r[4*field:], uint32(value)) }

// clearTracebacks writes zeros over what only a traceback reads. What the collector, a moving stack
// and recover need stays where it is.
func clearTracebacks(memory []byte) {
	start := bytes.Index(memory, []byte(pcHeaderStart))
	header := record(memory[start:])
	pointers := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(start)), uint64(start+header.word(headerNames)))
	module := record(memory[bytes.Index(memory, pointers):])
	pcTables := header[header.word(headerPCTables):header.word(headerFunctions)]
	functions := record(memory[start+header.word(headerFunctions) : module.word(moduleFuncData)])
	data := memory[module.word(moduleFuncData):module.word(moduleTablesEnd)]

	keptTables, dataIsKept := make([]byte, len(pcTables)), map[int]bool{}
	for i := range header.word(headerFunctionCount) {
		f := functions[functions.get(2*i+1):]
		for _, field := range []int{funcName, funcFileTable, funcLineTable, funcFiles, funcFirstLine} {
			f.set(field, 0)
		}
		keepPCTable(keptTables, pcTables, f.get(funcStackTable))
		for kind := range f.get(funcPCTableCount) {
			if slices.Contains(tracebackPCTables, kind) {
				f.set(funcWords+kind, 0)
			}
			keepPCTable(keptTables, pcTables, f.get(funcWords+kind))
		}
		for kind := range f.get(funcDataCount) >> 24 {
			field, kept := funcWords+f.get(funcPCTableCount)+kind, !slices.Contains(tracebackData, kind)
			if at := f.get(field); at != noData {
				dataIsKept[at] = dataIsKept[at] || kept
			}
			if !kept {
				f.set(field, noData)
			}
		}
	}
	// The names of functions and files lie between the header and the PC tables.
	clear(header[header.word(headerNames):header.word(headerPCTables)])
	copy(pcTables, keptTables)
	clearUnkept(data, dataIsKept)
}

// keepPCTable copies one table: pairs of steps in value and in PC, until a later step in value is 0.
func keepPCTable(kept, all []byte, start int) {
	if start == 0 {
		return
	}
	r := reader{all[start:]}
	for r.number(); ; {
		if r.number(); r.number() == 0 {
			break
		}
	}
	copy(kept[start:], all[start:len(all)-len(r.rest)])
}

// clearUnkept takes each piece of data to reach to the next one.
func clearUnkept(data []byte, isKept map[int]bool) {
	starts := slices.Sorted(maps.Keys(isKept))
	for i, next := range starts[1:] {
		if !isKept[starts[i]] {
			clear(data[starts[i]:next])
		}
	}
}
