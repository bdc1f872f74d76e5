//go:build wasm && goexperiment.simd

package kernel

import (
	"simd/archsimd"
	"unsafe"
)

// Byte shuffles; -1 gives zero. One set of loops serves RGB and RGBA, by spreading RGB to four bytes on load.
var (
	spreadRGB  = [16]int8{0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1}
	spreadRGBA = [16]int8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	oneRight   = [16]int8{-1, -1, -1, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}
	twoRight   = [16]int8{-1, -1, -1, -1, -1, -1, -1, -1, 0, 1, 2, 3, 4, 5, 6, 7}
	lastFirst  = [16]int8{12, 13, 14, 15, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1}
	lastAll    = [16]int8{12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15}
)

func shuffle(v bytes16, order archsimd.Int8x16) bytes16 {
	return v.BitsToInt8().LookupOrZero(order).ToBits()
}

// line is one row's work. step is the size of four filtered pixels, end that of the unfiltered row.
type line struct {
	filtered, above, out unsafe.Pointer
	step, end            int
	spread               *[16]int8
	alpha                uint32
}

func unfilter(filter byte, filtered []byte, above, out []uint32) {
	width, channels := len(out), len(filtered)/len(out)
	l := line{
		filtered: address(filtered[:len(filtered)+4*Slack]), above: address(above[:width+Slack]), out: address(out[:width+Slack]),
		step: 4 * channels, end: 4 * width, spread: &spreadRGBA,
	}
	if channels == 3 {
		l.spread, l.alpha = &spreadRGB, Opaque
	}
	switch filter {
	case FilterNone:
		l.up(bytes16{})
	case FilterUp:
		l.up(archsimd.BroadcastUint8x16(255))
	case FilterSub:
		l.sub()
	case FilterAverage:
		l.average()
	default:
		l.paeth()
	}
}

func (l *line) vectors() (spread archsimd.Int8x16, alpha bytes16) {
	return archsimd.LoadInt8x16Array(l.spread), archsimd.BroadcastUint32x4(l.alpha).ReshapeToUint8s()
}

func (l *line) up(keepAbove bytes16) {
	spread, alpha := l.vectors()
	from, above, out, step, end := l.filtered, l.above, l.out, l.step, l.end
	for at := 0; at < end; at, from = at+64, unsafe.Add(from, 4*step) {
		above, out := unsafe.Add(above, at), unsafe.Add(out, at)
		store(shuffle(load(from, 0), spread).Add(load(above, 0).And(keepAbove)).Or(alpha), out, 0)
		store(shuffle(load(from, step), spread).Add(load(above, 16).And(keepAbove)).Or(alpha), out, 16)
		store(shuffle(load(from, 2*step), spread).Add(load(above, 32).And(keepAbove)).Or(alpha), out, 32)
		store(shuffle(load(from, 3*step), spread).Add(load(above, 48).And(keepAbove)).Or(alpha), out, 48)
	}
}

func (l *line) sub() {
	spread, alpha := l.vectors()
	one, two, last := archsimd.LoadInt8x16Array(&oneRight), archsimd.LoadInt8x16Array(&twoRight), archsimd.LoadInt8x16Array(&lastAll)
	from, out, step, end := l.filtered, l.out, l.step, l.end
	var left bytes16
	for at := 0; at < end; at, from = at+32, unsafe.Add(from, 2*step) {
		u, v := shuffle(load(from, 0), spread), shuffle(load(from, step), spread)
		u, v = u.Add(shuffle(u, one)), v.Add(shuffle(v, one))
		u = u.Add(shuffle(u, two)).Add(shuffle(left, last))
		left = v.Add(shuffle(v, two)).Add(shuffle(u, last))
		store(u.Or(alpha), out, at)
		store(left.Or(alpha), out, at+16)
	}
}

// Average and Paeth need each pixel's left neighbour, so a vector is refined four times:
// every round makes one more of its pixels right.

func (l *line) average() {
	spread, alpha := l.vectors()
	one, carry, lowBit := archsimd.LoadInt8x16Array(&oneRight), archsimd.LoadInt8x16Array(&lastFirst), archsimd.BroadcastUint8x16(1)
	from, above, out, step, end := l.filtered, l.above, l.out, l.step, l.end
	var v bytes16
	for at := 0; at < end; at, from = at+16, unsafe.Add(from, step) {
		residual, up, first := shuffle(load(from, 0), spread), load(above, at), shuffle(v, carry)
		round := func(left bytes16) bytes16 { return residual.Add(left.Average(up).Sub(left.Xor(up).And(lowBit))) }
		v = round(first)
		v = round(shuffle(v, one).Or(first))
		v = round(shuffle(v, one).Or(first))
		v = round(shuffle(v, one).Or(first))
		store(v.Or(alpha), out, at)
	}
}

func (l *line) paeth() {
	spread, alpha := l.vectors()
	one, carry := archsimd.LoadInt8x16Array(&oneRight), archsimd.LoadInt8x16Array(&lastFirst)
	from, above, out, step, end := l.filtered, l.above, l.out, l.step, l.end
	// The four pixels before this point, in this row and in the row above.
	var v, before bytes16
	for at := 0; at < end; {
		// Where the left pixel equals the one above it and nothing is added, Paeth copies the row above.
		first := shuffle(v, carry)
		firstCorner := shuffle(before, carry)
		added := load(from, 0).Or(first.Xor(firstCorner))
		if isZero(added.Or(load(from, step)).Or(load(from, 2*step)).Or(load(from, 3*step))) {
			above, out := unsafe.Add(above, at), unsafe.Add(out, at)
			store(load(above, 0).Or(alpha), out, 0)
			store(load(above, 16).Or(alpha), out, 16)
			store(load(above, 32).Or(alpha), out, 32)
			v = load(above, 48)
			store(v.Or(alpha), out, 48)
			before, at, from = v, at+64, unsafe.Add(from, 4*step)
			continue
		}
		residual, up := shuffle(load(from, 0), spread), load(above, at)
		corner := shuffle(up, one).Or(firstCorner)
		v = residual.Add(paeth(first, up, corner))
		v = residual.Add(paeth(shuffle(v, one).Or(first), up, corner))
		v = residual.Add(paeth(shuffle(v, one).Or(first), up, corner))
		v = residual.Add(paeth(shuffle(v, one).Or(first), up, corner))
		v = v.Or(alpha)
		store(v, out, at)
		before, at, from = up, at+16, unsafe.Add(from, step)
	}
}

// paeth stays in eight bits. The estimate mirrors corner within [low, high], so it is nearest to high
// when corner lies in the range's lower third, to low in the upper third, and else to corner itself.
func paeth(left, up, corner bytes16) bytes16 {
	low, high := left.Min(up), left.Max(up)
	below, over := corner.SubSaturated(low), high.SubSaturated(corner)
	pickHigh := below.SubSaturated(over.SubSaturated(below)).Equal(bytes16{}).ToInt8x16().ToBits()
	pickLow := over.SubSaturated(below.SubSaturated(over)).Equal(bytes16{}).ToInt8x16().ToBits()
	return high.BitSelect(low.BitSelect(corner, pickLow), pickHigh)
}
