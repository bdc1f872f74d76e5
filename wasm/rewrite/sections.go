package rewrite

import (
	"encoding/binary"
	"fmt"
	"slices"
)

const header = "\x00asm\x01\x00\x00\x00"

const (
	customSection = 0
	importSection = 2
	memorySection = 5
	globalSection = 6
	exportSection = 7
	codeSection   = 10
	dataSection   = 11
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

func editFunctions(sections []section, edit func(index int, body []byte) []byte) {
	// Go imports nothing but functions.
	imported := (&reader{find(sections, importSection).body}).number()
	code := find(sections, codeSection)
	r := reader{code.body}
	count := r.number()
	code.body = binary.AppendUvarint(nil, uint64(count))
	for i := range count {
		code.body = appendSized(code.body, edit(imported+i, r.sized()))
	}
}

func appendSized(out, body []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(body))), body...)
}

func explainPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the module is not laid out as this Go version's were: %v", cause)
	}
}
