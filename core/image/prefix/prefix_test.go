package prefix

import (
	"slices"
	"testing"
)

// Counts that double would, left alone, give a code as deep as it has symbols.
func TestLopsidedCountsGiveCodesThatFitAndDecode(t *testing.T) {
	counts := make([]int, 40)
	for symbol := range 30 {
		counts[symbol+5] = 1 << symbol
	}
	lengths := Lengths(counts)
	if longest := slices.Max(lengths); longest > MaxLength || lengths[34] != 1 {
		t.Fatal(lengths)
	}
	for indexBits := 1; indexBits <= 11; indexBits++ {
		table := new(Builder).Table(nil, lengths, Numbers(len(counts)), indexBits)
		for symbol, code := range Codes(lengths)[5:35] {
			bits := uint64(code.Value()) | 0x5a5a<<code.Length()
			entry := table[bits&(1<<indexBits-1)]
			if entry&Link != 0 {
				entry = table[entry.Follow(bits>>indexBits)]
			}
			if entry.Value() != symbol+5 || entry.Length() != code.Length() {
				t.Fatalf("with %d bits, symbol %d decodes as %#x", indexBits, symbol+5, entry)
			}
		}
	}
}

func TestCodesThatOverlapOrLeaveGapsAreRefused(t *testing.T) {
	for _, lengths := range [][]uint8{{1, 1, 1}, {1, 2}, {2}, {1, 1, 15}, {15, 15}} {
		if new(Builder).Table(nil, lengths, Numbers(3), 8) != nil {
			t.Errorf("%v gave a table", lengths)
		}
	}
}
