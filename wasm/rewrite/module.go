// Package rewrite makes a linked Go wasm module faster by giving its hot functions real loops and branches.
//
// Go compiles every jump, even an `if`, as "set the block number, return to the top of the function, and
// go through a jump table", so that a goroutine can resume anywhere. Engines cannot keep values in registers
// across that.
//
// Each chosen function's blocks are joined by direct branches instead. The compiler's own body becomes another
// function, which serves a call that is being resumed, and which an engine need not compile until then.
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

// Module rewrites the functions whose names start with one of the prefixes, and drops all names.
// A name is spelt as in a profile: `net/url.(*URL).Parse`.
func Module(module []byte, prefixes []string) (out []byte, err error) {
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
	all := readFunctions(sections)
	linked, rewritten := len(all.bodies), map[int]bool{}
	for _, prefix := range prefixes {
		spelt, matched := unspellable.ReplaceAllString(prefix, "_"), false
		for i := range linked {
			if strings.HasPrefix(names[all.first+i], spelt) {
				rewritten[i] = rewritten[i] || all.rewrite(i)
				matched = matched || rewritten[i]
			}
		}
		if !matched {
			return nil, fmt.Errorf("%s is named as hot, but matches no function with branches: it may be renamed, unused, or inlined into its callers", prefix)
		}
	}
	all.writeTo(sections)
	return writeSections(sections), nil
}

// rewrite replaces a function, and adds its old body as a new one.
func (f *functions) rewrite(i int) (known bool) {
	faster := rewriteFunction(f.bodies[i], f.first+len(f.bodies))
	if faster == nil {
		return false
	}
	f.types, f.bodies = append(f.types, f.types[i]), append(f.bodies, f.bodies[i])
	f.bodies[i] = faster
	return true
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
