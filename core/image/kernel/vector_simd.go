//go:build wasm && goexperiment.simd

package kernel

import (
	"simd/archsimd"
	"unsafe"
)

// Vector is 16 bytes, for other packages' loops. Its functions are small enough to be inlined there.
type Vector struct{ bytes bytes16 }

// Load reads the bytes at an offset from p.
func Load(p unsafe.Pointer, offset int) Vector { return Vector{load(p, offset)} }

// Store writes the bytes at an offset from p.
func (v Vector) Store(p unsafe.Pointer, offset int) { store(v.bytes, p, offset) }

// Tile repeats the first 1 to 15 bytes at p. Storing it every step bytes carries the pattern on.
func Tile(p unsafe.Pointer, period int) (tile Vector, step int) {
	t := &tiles[period&15]
	return Vector{shuffle(load(p, 0), archsimd.LoadInt8x16Array(&t.order))}, t.step
}
