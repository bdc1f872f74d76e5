package checksum

import "testing"

func TestValuesStayTheSame(t *testing.T) {
	if got := Of([]byte("a")); got != 0xaf63dc4c8601ec8c {
		t.Errorf("got %x", got)
	}
	for bytes, parts := range map[string][]string{"": nil, "\x00": {""}, "a\x00bc\x00": {"a", "bc"}} {
		if OfList(parts) != Of([]byte(bytes)) {
			t.Errorf("%q is not hashed as %q", parts, bytes)
		}
	}
}
