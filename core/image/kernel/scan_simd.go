//go:build wasm && goexperiment.simd

package kernel

import (
	"simd/archsimd"
	"unsafe"
)

type (
	bytes16 = archsimd.Uint8x16
	pixels4 = archsimd.Uint32x4
)

// The loops work on addresses, since a bounds check costs as much as the work. Callers check lengths once.

func address[T any](s []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(s)) }

func load(p unsafe.Pointer, offset int) bytes16 {
	return archsimd.LoadUint8x16Array((*[16]uint8)(unsafe.Add(p, offset)))
}

func loadPixels(p unsafe.Pointer, offset int) pixels4 {
	return archsimd.LoadUint32x4Array((*[4]uint32)(unsafe.Add(p, offset)))
}

func store(v bytes16, p unsafe.Pointer, offset int) {
	v.StoreArray((*[16]uint8)(unsafe.Add(p, offset)))
}

func isZero(v bytes16) bool {
	halves := v.ReshapeToUint64s()
	return halves.GetElem(0)|halves.GetElem(1) == 0
}

// skipEqual passes over whole vectors that are equal.
func skipEqual(a, b []byte) int {
	p, q, at := address(a), address(b), 0
	for ; at+128 <= len(a); at += 128 {
		p, q := unsafe.Add(p, at), unsafe.Add(q, at)
		if !isZero(load(p, 0).Xor(load(q, 0)).Or(load(p, 16).Xor(load(q, 16))).
			Or(load(p, 32).Xor(load(q, 32))).Or(load(p, 48).Xor(load(q, 48))).
			Or(load(p, 64).Xor(load(q, 64))).Or(load(p, 80).Xor(load(q, 80))).
			Or(load(p, 96).Xor(load(q, 96))).Or(load(p, 112).Xor(load(q, 112)))) {
			break
		}
	}
	for at+16 <= len(a) && isZero(load(p, at).Xor(load(q, at))) {
		at += 16
	}
	return at
}

func countMarks(row []uint32) (red, yellow int) {
	whole := len(row) &^ (2*block - 1)
	wantRed, wantYellow := archsimd.BroadcastUint32x4(Red), archsimd.BroadcastUint32x4(Yellow)
	var reds, yellows archsimd.Int32x4
	for x := 0; x < whole; x += 2 * block {
		p := unsafe.Add(address(row), 4*x)
		// A mark has no blue, and the faded page around it has plenty.
		dimmest := load(p, 0).Min(load(p, 16)).Min(load(p, 32).Min(load(p, 48))).
			Min(load(p, 64).Min(load(p, 80)).Min(load(p, 96).Min(load(p, 112))))
		if isZero(dimmest.Equal(bytes16{}).ToInt8x16().ToBits()) {
			continue
		}
		for at := 0; at < 128; at += 32 {
			u, v := loadPixels(p, at), loadPixels(p, at+16)
			reds = reds.Sub(u.Equal(wantRed).ToInt32x4()).Sub(v.Equal(wantRed).ToInt32x4())
			yellows = yellows.Sub(u.Equal(wantYellow).ToInt32x4()).Sub(v.Equal(wantYellow).ToInt32x4())
		}
	}
	red, yellow = countMarksPlain(row[whole:])
	return red + sum(reds), yellow + sum(yellows)
}

func sum(v archsimd.Int32x4) int {
	return int(v.GetElem(0) + v.GetElem(1) + v.GetElem(2) + v.GetElem(3))
}

func differing(a, b []uint32, tolerance uint8, columns []int32) (found int) {
	whole := len(a) &^ (block - 1)
	allowed, opaque, out := archsimd.BroadcastUint8x16(tolerance), archsimd.BroadcastUint32x4(Opaque), address(columns)
	for x := 0; x < whole; x += block {
		p, q := unsafe.Add(address(a), 4*x), unsafe.Add(address(b), 4*x)
		if isZero(load(p, 0).Xor(load(q, 0)).Or(load(p, 16).Xor(load(q, 16))).
			Or(load(p, 32).Xor(load(q, 32))).Or(load(p, 48).Xor(load(q, 48)))) {
			continue
		}
		for i := 0; i < block; i += 4 {
			u, v := load(p, 4*i), load(q, 4*i)
			gap := u.SubSaturated(v).Or(v.SubSaturated(u))
			translucent := opaque.AndNot(u.And(v).ReshapeToUint32s())
			over := gap.SubSaturated(allowed).ReshapeToUint32s().Or(translucent)
			// Each lane is 1 where the column is kept; the others are written over.
			kept := over.Min(gap.ReshapeToUint32s()).Min(archsimd.BroadcastUint32x4(1))
			*(*int32)(unsafe.Add(out, 4*found)) = int32(x + i)
			found += int(kept.GetElem(0))
			*(*int32)(unsafe.Add(out, 4*found)) = int32(x + i + 1)
			found += int(kept.GetElem(1))
			*(*int32)(unsafe.Add(out, 4*found)) = int32(x + i + 2)
			found += int(kept.GetElem(2))
			*(*int32)(unsafe.Add(out, 4*found)) = int32(x + i + 3)
			found += int(kept.GetElem(3))
		}
	}
	return differingPlain(a, b, tolerance, columns, whole, found)
}

func hashLanes(row []uint32) (lanes [block]uint32) {
	prime1, prime2, one := archsimd.BroadcastUint32x4(hashPrime1), archsimd.BroadcastUint32x4(hashPrime2), archsimd.BroadcastUint32x4(1)
	round := func(lane, pixels pixels4) pixels4 {
		lane = lane.Add(pixels.Mul(prime2).Add(one))
		return lane.ShiftAllLeft(13).Or(lane.ShiftAllRight(19)).Mul(prime1)
	}
	var a, b, c, d pixels4
	for x := 0; x < len(row); x += block {
		p := unsafe.Add(address(row), 4*x)
		a, b, c, d = round(a, loadPixels(p, 0)), round(b, loadPixels(p, 16)), round(c, loadPixels(p, 32)), round(d, loadPixels(p, 48))
	}
	a.Store(lanes[0:])
	b.Store(lanes[4:])
	c.Store(lanes[8:])
	d.Store(lanes[12:])
	return lanes
}

// equalNeighboursInside starts at the second pixel, stops before the last, and says how many it did.
func equalNeighboursInside(above, row, below, counts []uint32) (done int) {
	for ; done+6 <= len(row); done += 4 {
		a, r, b := unsafe.Add(address(above), 4*done), unsafe.Add(address(row), 4*done), unsafe.Add(address(below), 4*done)
		own := loadPixels(r, 4)
		minusCount := own.Equal(loadPixels(r, 0)).ToInt32x4().Add(own.Equal(loadPixels(r, 8)).ToInt32x4()).
			Add(own.Equal(loadPixels(a, 0)).ToInt32x4()).Add(own.Equal(loadPixels(b, 0)).ToInt32x4()).
			Add(own.Equal(loadPixels(a, 4)).ToInt32x4()).Add(own.Equal(loadPixels(b, 4)).ToInt32x4()).
			Add(own.Equal(loadPixels(a, 8)).ToInt32x4()).Add(own.Equal(loadPixels(b, 8)).ToInt32x4())
		store(minusCount.Neg().ToBits().ReshapeToUint8s(), address(counts), 4*done+4)
	}
	return done
}
