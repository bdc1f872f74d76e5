package rewrite

import (
	"encoding/binary"
	"fmt"
	"slices"
)

const header = "\x00asm\x01\x00\x00\x00"

const (
	customSection   = 0
	importSection   = 2
	functionSection = 3
	memorySection   = 5
	globalSection   = 6
	exportSection   = 7
	codeSection     = 10
	dataSection     = 11
)

type section struct {
	id   byte
	body []byte
}

func readSections(module []byte) (sections []section) {
	for r := (reader{module[len(header):]}); len(r.rest) > 0; {
		sections = append(sections, section{r.byte(), r.sized()})
	}
	return sections
}

func writeSections(sections []section) []byte {
	out := []byte(header)
	for _, s := range sections {
		out = appendSized(append(out, s.id), s.body)
	}
	return out
}

func find(sections []section, id byte) *section {
	return &sections[slices.IndexFunc(sections, func(s section) bool { return s.id == id })]
}

// functions are those that a module defines. They are numbered from first, after the imported ones.
type functions struct {
	first  int
	types  []int
	bodies [][]byte
}

func readFunctions(sections []section) functions {
	// Go imports nothing but functions.
	f := functions{first: (&reader{find(sections, importSection).body}).number()}
	types, code := reader{find(sections, functionSection).body}, reader{find(sections, codeSection).body}
	for range min(types.number(), code.number()) {
		f.types, f.bodies = append(f.types, types.number()), append(f.bodies, code.sized())
	}
	return f
}

func (f functions) writeTo(sections []section) {
	types, code := binary.AppendUvarint(nil, uint64(len(f.types))), binary.AppendUvarint(nil, uint64(len(f.bodies)))
	for i, body := range f.bodies {
		types, code = binary.AppendUvarint(types, uint64(f.types[i])), appendSized(code, body)
	}
	find(sections, functionSection).body, find(sections, codeSection).body = types, code
}

func appendSized(out, body []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(body))), body...)
}

func explainPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the module is not laid out as this Go version's were: %v", cause)
	}
}
