//go:build wasip1

package main

import (
	"runtime"

	"stepglass/core/abi/frame"
)

const (
	largeJSON       = 1 << 20
	heapPerJSONByte = 12
	mostRoom        = 1 << 30
)

// Counted as live but never touched, so the collector runs a third as often for little real memory.
var ballast []byte

// makeRoom grows the heap in one step before a large JSON request. Left to itself Go grows it in hundreds,
// and V8 answers each growth of a large wasm memory by collecting all of its own garbage.
func makeRoom(request []byte) {
	if parts, _ := frame.Decode(request); len(parts) > 1 && len(parts[1]) >= largeJSON {
		runtime.KeepAlive(make([]byte, min(heapPerJSONByte*len(parts[1]), mostRoom)))
		runtime.GC()
	}
	if ballast == nil {
		ballast = make([]byte, 6<<20)
	}
}
