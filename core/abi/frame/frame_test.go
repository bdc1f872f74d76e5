package frame

import (
	"bytes"
	"testing"
)

func TestLayoutIsCountLengthsBytes(t *testing.T) {
	want := "\x02\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00hi"
	if got := Encode([]byte("hi"), nil); string(got) != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func FuzzDecodedPartsEncodeToTheSameBytes(f *testing.F) {
	whole := Encode([]byte("scanDiff"), []byte("{}"), nil)
	f.Add(whole)
	f.Add(whole[:len(whole)-1])
	f.Add([]byte{255, 255, 255, 255})
	f.Fuzz(func(t *testing.T, data []byte) {
		if parts, err := Decode(data); err == nil && !bytes.HasPrefix(data, Encode(parts...)) {
			t.Fatalf("%q decoded to %q", data, parts)
		}
	})
}
