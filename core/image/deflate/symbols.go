package deflate

import (
	"unsafe"

	"stepglass/core/image/kernel"
	"stepglass/core/image/prefix"
)

// A match is copied in steps of this many bytes, so a little is written past its end.
const copyStep = 64

// decodeSymbols inflates until target bytes of the buffer are written, the block ends, or the input does.
//
// It is one loop with no call in it, since Go's wasm puts every register in memory for a call. It works on
// addresses: a pass starts before target and so writes within [Slack], and each distance is checked.
func (r *Reader) decodeSymbols(target int) (sound bool) {
	const textMask, distanceMask = 1<<textIndexBits - 1, 1<<distanceIndexBits - 1
	start := unsafe.Pointer(unsafe.SliceData(r.buffer))
	out, end := unsafe.Add(start, r.written), unsafe.Add(start, target)
	text, distances := unsafe.SliceData(r.text), unsafe.SliceData(r.distance)
	in, limit := r.in.Cursor()
	sound = true
	for uintptr(out) < uintptr(end) && in.Near(limit) {
		in = in.Refill()
		entry := prefix.At(text, int(in.Bits&textMask))
		if entry&literal != 0 {
			// Photographs are mostly literals, and three fit in one refill.
			*(*byte)(out), out, in = byte(entry.Value()), unsafe.Add(out, 1), in.Skip(entry.Length())
			if entry = prefix.At(text, int(in.Bits&textMask)); entry&literal != 0 {
				*(*byte)(out), out, in = byte(entry.Value()), unsafe.Add(out, 1), in.Skip(entry.Length())
				if entry = prefix.At(text, int(in.Bits&textMask)); entry&literal != 0 {
					*(*byte)(out), out, in = byte(entry.Value()), unsafe.Add(out, 1), in.Skip(entry.Length())
					continue
				}
			}
			in = in.Refill()
		}
		if entry&(prefix.Link|prefix.Unused|blockEnds) != 0 {
			if entry&prefix.Link != 0 {
				entry = prefix.At(text, entry.Follow(in.Bits>>textIndexBits))
			}
			if entry&literal != 0 {
				*(*byte)(out), out, in = byte(entry.Value()), unsafe.Add(out, 1), in.Skip(entry.Length())
				continue
			}
			if entry&(prefix.Unused|blockEnds) != 0 {
				in, r.inBlock, sound = in.Skip(entry.Length()), false, entry&blockEnds != 0
				break
			}
		}
		in = in.Skip(entry.Length())
		length := entry.Value() + in.Low(extraBits(entry))
		in = in.Skip(extraBits(entry))

		if entry = prefix.At(distances, int(in.Bits&distanceMask)); entry&prefix.Link != 0 {
			entry = prefix.At(distances, entry.Follow(in.Bits>>distanceIndexBits))
		}
		in = in.Skip(entry.Length())
		distance := entry.Value() + in.Low(extraBits(entry))
		in = in.Skip(extraBits(entry))
		// An unused entry gives the distance 0, which wraps round.
		if uintptr(distance-1) >= uintptr(out)-uintptr(start) {
			sound = false
			break
		}

		to, from := out, unsafe.Add(out, -distance)
		out = unsafe.Add(out, length)
		if distance < 16 {
			tile, step := kernel.Tile(from, distance)
			tile.Store(to, 0)
			for to = unsafe.Add(to, step); uintptr(to) < uintptr(out); to = unsafe.Add(to, 4*step) {
				tile.Store(to, 0)
				tile.Store(to, step)
				tile.Store(to, 2*step)
				tile.Store(to, 3*step)
			}
			continue
		}
		kernel.Load(from, 0).Store(to, 0)
		for at := 16; at < length; at += copyStep {
			to, from := unsafe.Add(to, at), unsafe.Add(from, at)
			kernel.Load(from, 0).Store(to, 0)
			kernel.Load(from, 16).Store(to, 16)
			kernel.Load(from, 32).Store(to, 32)
			kernel.Load(from, 48).Store(to, 48)
		}
	}
	r.in.MoveTo(in)
	r.written = int(uintptr(out) - uintptr(start))
	return sound
}
