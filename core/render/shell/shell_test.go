package shell

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"stepglass/core/render/text"
)

func TestQuotesOnlyWhatNeedsIt(t *testing.T) {
	for _, c := range []struct{ argument, posix, windows string }{
		{"out/taps-1_a.jsonl", "out/taps-1_a.jsonl", "out/taps-1_a.jsonl"},
		{"", "''", `""`},
		{"my résumé #1", "'my résumé #1'", `"my résumé #1"`},
		{`C:\a b`, `'C:\a b'`, `"C:\a b"`},
		{"it's $5", `'it'\''s $5'`, `'it''s $5'`},
		{"it’s 5%", `'it’s 5%'`, `'it’’s 5%'`},
		{"a\n1", `$'a\0121'`, `"a 1"`},
	} {
		if got := Quote(POSIX, c.argument); got != c.posix {
			t.Errorf("%q for POSIX: got %s, want %s", c.argument, got, c.posix)
		}
		if got := Quote(Windows, c.argument); got != c.windows {
			t.Errorf("%q for Windows: got %s, want %s", c.argument, got, c.windows)
		}
	}
}

func TestPathIsNeverAnOption(t *testing.T) {
	if got := Join(POSIX, Path("-rf"), Path("a-b")); got != "./-rf a-b" {
		t.Errorf("got %s", got)
	}
}

func TestBashReadsBackEveryArgument(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("needs bash")
	}
	generator := rapid.StringOf(rapid.RuneFrom([]rune("ab1 '\"\\$`!*?~#=&;|<>(){}[]\n\t\x1bé\u202e😀")))
	var arguments []string
	for seed := range 500 {
		arguments = append(arguments, generator.Example(seed))
	}
	line := Join(POSIX, arguments...)
	if text.Printable(line) != line {
		t.Error("the command holds a control character")
	}
	output, err := exec.Command("bash", "-c", `printf '%s\0' `+line).Output()
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Split(strings.TrimSuffix(string(output), "\x00"), "\x00"); !slices.Equal(got, arguments) {
		t.Errorf("got %q, want %q", got, arguments)
	}
}
