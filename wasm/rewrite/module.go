// Package rewrite makes a linked Go wasm module faster, by giving its functions real loops and branches.
//
// Go compiles every jump, even an `if`, as "set the PC, return to the top of the function, and go through
// a jump table", so that a goroutine can resume anywhere. Engines cannot keep values in registers across that.
// Here the table is left only to a call that is being resumed. js/bench/passes.bench.mjs measures what that saves.
package rewrite

import (
	"errors"
	"slices"
)

const functionNames = 1

// Module rewrites every function that has jumps.
func Module(module []byte) (out []byte, err error) {
	defer explainPanic(&err)
	sections := readSections(module)
	known := findRuntimeFunctions(sections[slices.IndexFunc(sections, holdsNames)])
	rewritten, all := 0, 0
	editFunctions(sections, func(_ int, body []byte) []byte {
		all++
		if faster := rewriteFunction(body, known); faster != nil {
			body, rewritten = faster, rewritten+1
		}
		return body
	})
	// About four in five have jumps.
	if rewritten < all/2 {
		return nil, errors.New("most functions are not of the shape that this Go version's were")
	}
	return writeSections(sections), nil
}

func holdsNames(s section) bool {
	return s.id == customSection && string((&reader{s.body}).sized()) == "name"
}

func functionNamed(names section, wanted string) int {
	r := reader{names.body}
	for r.sized(); len(r.rest) > 0; {
		if kind, entries := r.byte(), (reader{r.sized()}); kind == functionNames {
			for range entries.number() {
				if index := entries.number(); string(entries.sized()) == wanted {
					return index
				}
			}
		}
	}
	panic("there is no function " + wanted)
}
