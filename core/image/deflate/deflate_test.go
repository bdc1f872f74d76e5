package deflate

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"io"
	"math/rand/v2"
	"testing"

	"stepglass/core/image/prefix"
)

// varied has runs of every short period, far copies, and noise whose rare values get long codes.
func varied(random *rand.Rand, size int) []byte {
	data := []byte{1}
	for len(data) < size {
		distance := 1 + random.IntN(min(len(data), []int{1, 4, 20, 300, 40000}[random.IntN(5)]))
		for range random.IntN(2) * random.IntN(700) {
			data = append(data, data[len(data)-distance])
		}
		for range random.IntN(60) {
			data = append(data, byte(random.ExpFloat64()*6))
		}
	}
	return data[:size]
}

func compressed(t testing.TB, data []byte, level, flushEvery int) []byte {
	var out bytes.Buffer
	writer, err := flate.NewWriter(&out, level)
	if err != nil {
		t.Fatal(err)
	}
	for ; len(data) > flushEvery; data = data[flushEvery:] {
		_, _ = writer.Write(data[:flushEvery])
		_ = writer.Flush()
	}
	_, _ = writer.Write(data)
	_ = writer.Close()
	return out.Bytes()
}

func TestABookmarkServesEveryStreamWithItsConsumedBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, level := range []int{flate.HuffmanOnly, flate.NoCompression, 1, 6, 9} {
		for _, flushEvery := range []int{41, 5000, 1 << 30} {
			want := varied(random, 300_000)
			stream := compressed(t, want, level, flushEvery)
			const step = 6000
			reader := NewReader(prefix.NewInput(stream), step)
			for rest := want; len(rest) > 0; {
				count := min(len(rest), 1+random.IntN(step))
				if got, err := reader.Next(count); err != nil || !bytes.Equal(got, rest[:count]) {
					t.Fatalf("level %d: wrong at %d: %v", level, len(want)-len(rest), err)
				}
				rest = rest[count:]
				mark := reader.Bookmark()
				if read := len(want) - len(rest); read < 20_000 {
					if got, err := NewReader(prefix.NewInput(stream[:mark.Consumed]), read).Next(read); err != nil || !bytes.Equal(got, want[:read]) {
						t.Fatalf("level %d: %d bytes do not decide the first %d: %v", level, mark.Consumed, read, err)
					}
				}
				if random.IntN(30) == 0 {
					reader = NewReader(prefix.NewInput(stream), step)
					reader.Resume(mark)
				}
			}
			if !reader.Ended() {
				t.Fatalf("level %d: no end", level)
			}
		}
	}
}

func FuzzReaderAgreesWithCompressFlate(f *testing.F) {
	random := rand.New(rand.NewPCG(2, 2))
	for level := flate.HuffmanOnly; level < 7; level++ {
		stream := compressed(f, varied(random, 3000), level, 1000+level)
		f.Add(stream)
		f.Add(stream[:len(stream)/2])
		f.Add(compressed(f, varied(random, 20), level, 100))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		want, oracleErr := io.ReadAll(flate.NewReader(bytes.NewReader(stream)))
		reader := NewReader(prefix.NewInput(stream), len(want))
		got, err := reader.Next(len(want))
		if err == nil && !bytes.Equal(got, want) {
			t.Fatal("the bytes differ")
		}
		if sound := err == nil && reader.Ended(); sound != (oracleErr == nil) {
			t.Fatalf("got %v and sound=%v, but compress/flate says %v", err, sound, oracleErr)
		}
	})
}

func expectRoundTrip(t *testing.T, data []byte, rowBytes int) {
	t.Helper()
	writer := NewWriter()
	var want []byte
	for ; len(data) > rowBytes; data = data[1+rowBytes:] {
		writer.Row(data[0], data[1:][:rowBytes])
		want = append(want, data[:1+rowBytes]...)
	}
	reader, err := zlib.NewReader(bytes.NewReader(writer.Finish()))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("rows of %d bytes come back changed: %v", rowBytes, err)
	}
}

func TestWhatIsWrittenInflatesToTheSameBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, width := range []int{1, 2, 3, 65, 1280, 8192, 40_000} {
		expectRoundTrip(t, varied(random, 500_000), 4*width)
		expectRoundTrip(t, bytes.Repeat([]byte{255}, 500_000), 4*width)
	}
	for width := 1; width < 400; width++ {
		expectRoundTrip(t, make([]byte, 1+4*width), 4*width)
	}
}

func FuzzWriter(f *testing.F) {
	f.Add(uint8(9), varied(rand.New(rand.NewPCG(4, 4)), 2000))
	f.Fuzz(func(t *testing.T, width uint8, data []byte) { expectRoundTrip(t, data, 4*(1+int(width))) })
}
