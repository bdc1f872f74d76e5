//go:build wasip1

package main

import (
	"runtime"

	"stepglass/core/abi/frame"
)

const (
	largeJSON       = 1 << 20
	largeRequest    = 2 << 20
	heapPerJSONByte = 12
	mostRoom        = 1 << 30
)

// Counted as live but never touched, so the collector runs a third as often for little real memory.
var ballast []byte

// The build runs this. Its collection sets the next one past what a small job allocates,
// so a command on two screenshots never has to compile the collector.
func init() {
	ballast = make([]byte, 8<<20)
	runtime.GC()
	growStack(0)
}

// growStack saves a small job from compiling the code that moves a stack.
//
//go:noinline
func growStack(at int) byte {
	var room [16 << 10]byte
	room[at]++
	return room[len(room)-1-at]
}

// dropGarbage frees what a large request left behind. Left to itself Go would let the next one double the heap.
func dropGarbage(lastRequest []byte) {
	if len(lastRequest) >= largeRequest {
		runtime.GC()
	}
}

// makeRoom grows the heap in one step before a large JSON request. Left to itself Go grows it in hundreds,
// and V8 answers each growth of a large wasm memory by collecting all of its own garbage.
func makeRoom(request []byte) {
	if parts, _ := frame.Decode(request); len(parts) > 1 && len(parts[1]) >= largeJSON {
		runtime.KeepAlive(make([]byte, min(heapPerJSONByte*len(parts[1]), mostRoom)))
		runtime.GC()
	}
}
