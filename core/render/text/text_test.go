package text

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPrintableDisarmsControlAndBidiCharacters(t *testing.T) {
	got := Printable("a\x1b[2J\u202eb\n\u009b日本👩‍👩‍👧\xff")
	if want := "a\ufffd[2J\ufffdb \ufffd日本👩‍👩‍👧\ufffd"; got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestStripANSIKeepsOnlyTheText(t *testing.T) {
	for input, want := range map[string]string{
		"\x1b[31mred\x1b[39m":                       "red",
		"\x1b]8;;file:///a\x1b\\link\x1b]8;;\x1b\\": "link",
		"\x1b]0;title\aafter":                       "after",
		"\x1b]unfinished\nnext line":                "\nnext line",
		"\x1b(Bplain\x1b":                           "plain",
		"\x1bé":                                     "é",
	} {
		if got := StripANSI(input); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestCutFallsBetweenGraphemes(t *testing.T) {
	for limit, want := range map[int]string{1: "…", 3: "a👩‍👩‍👧…", 4: "a👩‍👩‍👧e\u0301z"} {
		if got := Cut("a👩‍👩‍👧e\u0301z", limit); got != want {
			t.Errorf("limit %d: got %q, want %q", limit, got, want)
		}
	}
}

func TestWideCharactersTakeTwoColumns(t *testing.T) {
	if got := Columns("a日本👩‍👩‍👧e\u0301"); got != 8 {
		t.Fatalf("got %d, want 8", got)
	}
}

func FuzzStripANSILeavesNoEscape(f *testing.F) {
	f.Add("\x1b[1;31mbold\x1b]8;;x\a\x1bP")
	f.Fuzz(func(t *testing.T, input string) {
		got := StripANSI(input)
		if strings.Contains(got, "\x1b") || utf8.ValidString(input) && !utf8.ValidString(got) {
			t.Fatalf("%q gave %q", input, got)
		}
	})
}
