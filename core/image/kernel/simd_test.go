//go:build wasm && goexperiment.simd

// wasm/host runs these in wazero.

package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomRow mixes long flat runs, which take the fast paths, with marks and noise.
func randomRow(random *rand.Rand, width int) []uint32 {
	row := make([]uint32, width, width+Slack)
	var pixel uint32
	busy := 1 + random.IntN(60)
	for x := range row {
		if random.IntN(busy) == 0 {
			pixel = []uint32{0, Red, Yellow, 0xffffffff, pixel + 1, random.Uint32(), random.Uint32() | Opaque}[random.IntN(7)]
		}
		row[x] = pixel
	}
	return row
}

func eachCase(check func(random *rand.Rand, a, b []uint32)) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		width := 1 + random.IntN(150)
		check(random, randomRow(random, width), randomRow(random, width))
	}
}

func TestUnfilterMatchesItsTwin(t *testing.T) {
	eachCase(func(random *rand.Rand, above, residuals []uint32) {
		filter, channels := byte(random.IntN(5)), 3+random.IntN(2)
		filtered := make([]byte, 0, 4*cap(above))
		for x, pixel := range residuals {
			filtered = append(filtered, []byte{byte(pixel), byte(pixel >> 8), byte(pixel >> 16), byte(pixel >> 24)}[:channels]...)
			if channels == 3 {
				above[x] |= Opaque
			}
		}
		got, want := make([]uint32, len(above), cap(above)), make([]uint32, len(above))
		Unfilter(filter, filtered, above, got)
		unfilterPlain(filter, filtered, above, want)
		if !slices.Equal(got, want) {
			t.Fatalf("filter %d, %d channels:\n got %x\nwant %x", filter, channels, got, want)
		}
	})
}

func TestPaethPredictsEveryTripleOfBytes(t *testing.T) {
	var corners, got [256]byte
	for i := range corners {
		corners[i] = byte(i)
	}
	for pair := range 1 << 16 {
		left, up := slices.Repeat([]byte{byte(pair)}, 16), slices.Repeat([]byte{byte(pair >> 8)}, 16)
		for at := 0; at < 256; at += 16 {
			store(paeth(load(address(left), 0), load(address(up), 0), load(address(corners[:]), at)), address(got[:]), at)
		}
		for corner, value := range got {
			if want := predict(FilterPaeth, pair&255, pair>>8, corner); int(value) != want {
				t.Fatalf("paeth(%d, %d, %d) = %d, want %d", pair&255, pair>>8, corner, value, want)
			}
		}
	}
}

func TestScansMatchTheirTwins(t *testing.T) {
	eachCase(func(random *rand.Rand, a, b []uint32) {
		red, yellow := CountMarks(a)
		if wantRed, wantYellow := countMarksPlain(a); red != wantRed || yellow != wantYellow {
			t.Fatalf("%x: counted %d and %d, want %d and %d", a, red, yellow, wantRed, wantYellow)
		}
		tolerance, want := uint8(random.IntN(4)*random.IntN(80)), make([]int32, len(a))
		want = want[:differingPlain(a, b, tolerance, want, 0, 0)]
		if got := Differing(a, b, tolerance, make([]int32, len(a))); !slices.Equal(got, want) {
			t.Fatalf("%x and %x differ at %v, want %v", a, b, got, want)
		}
		counts, below := make([]uint32, len(a)), randomRow(random, len(a))
		EqualNeighbours(a, b, below, counts)
		for x, count := range counts {
			if count != equalNeighboursPlain(a, b, below, x) {
				t.Fatalf("%x, %x and %x have %d equal around %d", a, b, below, count, x)
			}
		}
		if whole := a[:len(a)&^(block-1)]; hashLanes(whole) != hashLanesPlain(whole) {
			t.Fatalf("%x hashes differently", a)
		}
	})
}

func TestCommonPrefixFindsTheFirstDifference(t *testing.T) {
	for want := range 400 {
		a, b := make([]byte, 400), make([]byte, 400)
		b[want] = 1
		if got := CommonPrefix(a, b); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	}
}
