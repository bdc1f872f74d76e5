package align

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Each character is a row; "." is a blank one.
func rows(s string) (hashes []uint64) {
	for _, c := range s {
		hashes = append(hashes, uint64(c))
	}
	return hashes
}

func TestShiftsAreFoundWhereRowsMoved(t *testing.T) {
	item := "abcd.."
	for name, c := range map[string]struct {
		expected, actual string
		want             []Shift
	}{
		"nothing moved":                      {"abc..def", "abX..def", nil},
		"inserted":                           {"abc..defg", "abc..XYZdefg", []Shift{{Y: 5, Rows: 3}}},
		"removed":                            {"abc..XYZdefg", "abc..defg", []Shift{{Y: 5, Rows: -3}}},
		"inserted at a fixed height":         {"ab.defghij", "ab.XYdefgh", []Shift{{Y: 3, Rows: 2}}},
		"removed at a fixed height":          {"ab.XYdefgh", "ab.defghij", []Shift{{Y: 3, Rows: -2}}},
		"two inserts":                        {"abc.def.ghi", "abc.Xdef.YYghi", []Shift{{Y: 4, Rows: 1}, {Y: 9, Rows: 2}}},
		"a block moved down":                 {"abc.def...ghi", "abc...def.ghi", []Shift{{Y: 4, Rows: 2}, {Y: 10, Rows: -2}}},
		"a change beside an insert":          {"abc.def.ghij", "abc.dXf.YYghij", []Shift{{Y: 8, Rows: 2}}},
		"a table row starts at its rule":     {"..-..abc..-..def..", "..-..abc..-..XYZ..-..def..", []Shift{{Y: 10, Rows: 8}}},
		"rows that each section repeats":     {"123abc.def.456abc.def.789", "123abc..def..456abc.def.789", []Shift{{Y: 7, Rows: 1}, {Y: 12, Rows: 1}}},
		"rows appended":                      {"abc..", "abc....", nil},
		"text added to blank space":          {"abc........", "abc..XYZ...", nil},
		"too few rows to tell":               {"....a......", "......a....", nil},
		"a banner over identical items":      {"h" + strings.Repeat(item, 9), "hXYZ" + strings.Repeat(item, 9)[:51], []Shift{{Y: 1, Rows: 3}}},
		"one of many identical items edited": {strings.Repeat(item, 9), item + "aXYd.." + strings.Repeat(item, 7), nil},
	} {
		if got := findShifts(exactly(rows(c.expected)), exactly(rows(c.actual))); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAnyAlignmentKeepsRowsInOrderAndInBounds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		kinds := 2 + random.Uint64N(60)
		expected := make([]uint64, 1+random.IntN(60))
		for y := range expected {
			expected[y] = random.Uint64N(kinds)
		}
		actual := slices.Clone(expected)
		for range random.IntN(5) {
			at := random.IntN(len(actual))
			actual = slices.Replace(actual, at, min(len(actual)-1, at+random.IntN(6)), expected[:random.IntN(min(6, len(expected)))]...)
		}
		shifts := findShifts(exactly(expected), exactly(actual))
		offset, last := 0, -1
		for _, shift := range shifts {
			if shift.Y < 0 || shift.Y+max(0, shift.Rows) > len(actual) || shift.Y-offset-min(0, shift.Rows) > len(expected) {
				t.Fatalf("%v to %v: %v is out of bounds", expected, actual, shifts)
			}
			offset += shift.Rows
		}
		for _, source := range sourceRows(shifts, len(expected), len(actual)) {
			if source != -1 && source <= last {
				t.Fatalf("%v to %v: %v is out of order", expected, actual, shifts)
			}
			last = max(last, source)
		}
	}
}
