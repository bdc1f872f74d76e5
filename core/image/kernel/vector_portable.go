//go:build !(wasm && goexperiment.simd)

package kernel

import "unsafe"

// Vector is 16 bytes, for other packages' loops.
type Vector struct{ bytes [16]byte }

// Load reads the bytes at an offset from p.
func Load(p unsafe.Pointer, offset int) Vector { return *(*Vector)(unsafe.Add(p, offset)) }

// Store writes the bytes at an offset from p.
func (v Vector) Store(p unsafe.Pointer, offset int) { *(*Vector)(unsafe.Add(p, offset)) = v }

// Tile repeats the first 1 to 15 bytes at p. Storing it every step bytes carries the pattern on.
func Tile(p unsafe.Pointer, period int) (tile Vector, step int) {
	for at, from := range &tiles[period].order {
		tile.bytes[at] = *(*byte)(unsafe.Add(p, from))
	}
	return tile, tiles[period].step
}
