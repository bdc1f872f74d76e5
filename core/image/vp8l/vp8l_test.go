package vp8l

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"math/rand/v2"
	"testing"

	oracle "golang.org/x/image/vp8l"

	"stepglass/core/image/prefix"
)

// inventor writes a valid stream of random choices, which reach what no encoder would choose for a test image.
type inventor struct {
	*rand.Rand
	out  []byte
	bits int
}

func (w *inventor) put(value, count int) int {
	for i := range count {
		if w.bits%8 == 0 {
			w.out = append(w.out, 0)
		}
		w.out[w.bits/8] |= byte(value>>i&1) << (w.bits % 8)
		w.bits++
	}
	return value
}

func (w *inventor) chance(oneIn int) bool { return w.put(1-min(1, w.IntN(oneIn)), 1) == 1 }

// code writes a code for the symbols below used. It gives a function that writes one of them.
func (w *inventor) code(size, used int) func(symbol int) int {
	if used == 1 {
		w.put(1, 4)
		return func(int) int { return 0 }
	}
	counts := make([]int, size)
	for symbol := range used {
		counts[symbol] = 1 << w.IntN(12)
	}
	lengths := prefix.Lengths(counts)
	w.put(0, 1)
	w.put(len(headerOrder)-4, 4)
	for _, symbol := range headerOrder {
		w.put(4*int(1-symbol/repeatLast), 3)
	}
	w.put(0, 1)
	header, codes := prefix.Codes(bytes.Repeat([]byte{4}, 16)), prefix.Codes(lengths)
	for _, length := range lengths {
		w.put(header[length].Value(), 4)
	}
	return func(symbol int) int {
		w.put(codes[symbol].Value(), int(codes[symbol].Length()))
		return symbol
	}
}

func (w *inventor) ranged(write func(int) int, number int) {
	symbol, extraBits := prefix.SymbolOf(number, 1)
	write(symbol)
	w.put(number, extraBits)
}

// tilePlane gives each tile's green, which is below greens. Its other channels are below others.
func (w *inventor) tilePlane(width, height, greens, others int) (values []int, tileBits int) {
	tileBits = 2 + w.put(w.IntN(3), 3)
	return w.plainPlane(tiles(width, tileBits)*tiles(height, tileBits), greens, others), tileBits
}

func (w *inventor) plainPlane(count, greens, others int) (values []int) {
	w.put(0, 1)
	green, red, blue, alpha := w.code(firstCached, greens), w.code(256, others), w.code(256, others), w.code(256, others)
	w.code(distanceKinds, 1)
	for range count {
		values = append(values, green(w.IntN(greens)))
		red(w.IntN(others))
		blue(w.IntN(others))
		alpha(w.IntN(others))
	}
	return values
}

func (w *inventor) mainPlane(width, height int) {
	cacheSize, groupOf, tileBits := 0, []int{0}, 14
	if w.chance(2) {
		cacheSize = 1 << w.put(1+w.IntN(maxCacheBits), 4)
	}
	if w.chance(2) {
		groupOf, tileBits = w.tilePlane(width, height, 3, 1)
	}
	var groups [][5]func(int) int
	for _, wanted := range groupOf {
		for len(groups) <= wanted {
			greens := firstCached + cacheSize
			groups = append(groups, [5]func(int) int{
				w.code(greens, greens), w.code(256, 256), w.code(256, 256), w.code(256, 1+255*w.IntN(2)), w.code(distanceKinds, distanceKinds),
			})
		}
	}
	values := []int{1, 3, 256}[w.IntN(3)]
	for at := 0; at < width*height; at++ {
		g := groups[groupOf[at/width>>tileBits*tiles(width, tileBits)+at%width>>tileBits]]
		switch choice := w.IntN(8); {
		case choice == 0 && cacheSize > 0:
			g[0](firstCached + w.IntN(cacheSize))
		case choice == 1 && at > 0:
			length, distance := w.IntN(min(1<<w.IntN(8), width*height-at)), len(nearby)+w.IntN(at)
			if at > 7*width+8 && w.IntN(4) > 0 {
				distance = w.IntN(len(nearby))
			}
			w.ranged(func(symbol int) int { return g[0](firstLength + symbol) }, length)
			w.ranged(g[4], distance)
			at += length
		default:
			for _, write := range g[:4] {
				write(w.IntN(values))
			}
		}
	}
}

func invent(seed uint64) []byte {
	w := inventor{Rand: rand.New(rand.NewPCG(seed, 0))}
	w.put(signature, 8)
	width, height := 1+w.put(w.IntN(1<<w.IntN(7)), 14), 1+w.put(w.IntN(40), 14)
	w.put(0, 4)
	for _, kind := range w.Perm(4)[:w.IntN(5)] {
		w.put(1, 1)
		switch w.put(kind, 2) {
		case predictorTransform:
			w.tilePlane(width, height, 14, 1)
		case colourTransform:
			w.tilePlane(width, height, 1+255*w.IntN(2), 1+255*w.IntN(2))
		case paletteTransform:
			colours := 1 + w.put(w.IntN(1<<w.IntN(9)), 8)
			w.plainPlane(colours, 256, 256)
			width = tiles(width, newPalette(make([]uint32, colours), 0).packBits)
		}
	}
	w.put(0, 1)
	w.mainPlane(width, height)
	return w.out
}

func expectOraclesPixels(t *testing.T, got []uint32, want image.Image) {
	t.Helper()
	pix := want.(*image.NRGBA).Pix
	for i := range len(pix) / 4 {
		if want := binary.LittleEndian.Uint32(pix[4*i:]); got[i] != want {
			t.Fatalf("pixel %d is %08x, want %08x", i, got[i], want)
		}
	}
}

func TestInventedStreamsGiveThePixelsOfXImage(t *testing.T) {
	for seed := range uint64(400) {
		stream := invent(seed)
		want, oracleErr := oracle.Decode(bytes.NewReader(stream))
		got, err := Decode(stream)
		if err != nil || oracleErr != nil {
			t.Fatal(seed, err, oracleErr)
		}
		expectOraclesPixels(t, got, want)
		if _, err := Decode(stream[:len(stream)*int(seed)/400]); !errors.Is(err, ErrShort) {
			t.Fatalf("seed %d, cut short: %v", seed, err)
		}
	}
}

// x/image takes some codes that the format forbids, and orders a pair of listed symbols as they come, not by value.
// So only a crash or a wrong size is a fault here.
func FuzzDecode(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(invent(seed))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		width, height, _ := Size(stream)
		if width*height > 1<<18 {
			t.Skip("slow")
		}
		if got, err := Decode(stream); err == nil && len(got) != width*height {
			t.Fatalf("%d pixels for %d×%d", len(got), width, height)
		}
	})
}
