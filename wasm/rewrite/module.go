// Package rewrite makes a linked Go wasm module faster, mainly by giving its hot functions real loops and branches.
//
// Go compiles every jump, even an `if`, as "set the block number, return to the top of the function, and
// go through a jump table", so that a goroutine can resume anywhere. Engines cannot keep values in registers
// across that.
//
// Each chosen function gets a second copy of its blocks, joined by direct branches, which a fresh call runs.
// The compiler's own copy stays as it is, and serves a call that is being resumed.
package rewrite

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const functionNames = 1

// The linker writes these characters as "_" in the module's name section.
var unspellable = regexp.MustCompile(`[^\w.]`)

// Choice picks functions by the start of their names, as a profile spells them: `net/url.(*URL).Parse`.
type Choice struct {
	Prefix string
	// Calls maps functions that they call to the ones that they should call instead.
	Calls map[string]string
}

// Module rewrites the chosen functions and drops the names.
func Module(module []byte, choices []Choice) (out []byte, err error) {
	defer explainPanic(&err)
	sections := readSections(module)
	var names map[int]string
	sections = slices.DeleteFunc(sections, func(s section) bool {
		body := reader{s.body}
		if s.id != customSection || string(body.sized()) != "name" {
			return false
		}
		names = readNames(body)
		return true
	})
	prefixes, calls := make([]string, len(choices)), make([]map[int]int, len(choices))
	for i, choice := range choices {
		prefixes[i], calls[i] = unspellable.ReplaceAllString(choice.Prefix, "_"), callsByIndex(choice.Calls, names)
	}
	used := make([]bool, len(choices))
	editFunctions(sections, func(index int, body []byte) []byte {
		var faster []byte
		for i, prefix := range prefixes {
			if !strings.HasPrefix(names[index], prefix) {
				continue
			}
			if faster == nil {
				faster = rewriteFunction(body, calls[i])
			}
			used[i] = used[i] || faster != nil
		}
		if faster == nil {
			return body
		}
		return faster
	})
	if unused := slices.Index(used, false); unused >= 0 {
		return nil, fmt.Errorf("%s is named as hot, but matches no function with branches: it may be renamed, unused, or inlined into its callers",
			choices[unused].Prefix)
	}
	return writeSections(sections), nil
}

func callsByIndex(calls map[string]string, names map[int]string) map[int]int {
	indexOf := func(wanted string) int {
		for index, name := range names {
			if name == wanted {
				return index
			}
		}
		panic("there is no function " + wanted)
	}
	indexes := map[int]int{}
	for from, to := range calls {
		indexes[indexOf(from)] = indexOf(to)
	}
	return indexes
}

func readNames(r reader) map[int]string {
	names := map[int]string{}
	for len(r.rest) > 0 {
		if kind, entries := r.byte(), (reader{r.sized()}); kind == functionNames {
			for range entries.number() {
				index := entries.number()
				names[index] = string(entries.sized())
			}
		}
	}
	return names
}
