package parcel

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"testing"

	"stepglass/core/image/raster/rastertest"
)

func image(t testing.TB, name string) []byte {
	file, err := os.ReadFile("../../../../testdata/images/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAPayloadTravelsWithItsPixelsOnly(t *testing.T) {
	for name, other := range map[string]string{"price-expected.png": "price-actual.png", "price-expected.webp": "price-lossy.webp"} {
		plain := image(t, name)
		first, _ := Put(plain, "sgXX", []byte("replaced"))
		file, _ := Put(first, "sgXX", []byte("odd"))
		if payload, err := Get(file, "sgXX"); string(payload) != "odd" || !bytes.Equal(Strip(file), plain) {
			t.Errorf("%s: got %q, %v", name, payload, err)
		}
		if !slices.Equal(rastertest.Read(t, rastertest.Open(t, file), 0).Pixels, rastertest.Read(t, rastertest.Open(t, plain), 0).Pixels) {
			t.Errorf("%s has other pixels", name)
		}
		from, _ := open(file)
		to, _ := open(image(t, other))
		to.chunks = slices.Insert(to.chunks, 1, from.chunks[slices.IndexFunc(from.chunks, func(c chunk) bool { return c.name == "sgXX" })])
		if _, err := Get(to.file(), "sgXX"); !errors.Is(err, ErrStale) {
			t.Errorf("%s, copied to other pixels: %v", name, err)
		}
	}
}

func FuzzFiles(f *testing.F) {
	f.Add(rastertest.PNG(1, 1, 8, 0, []byte{0, 0}))
	f.Add([]byte("RIFF\x0e\x00\x00\x00WEBPVP8L\x01\x00\x00\x00x\x00"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if with, err := Put(file, "sgXX", []byte("x")); err == nil {
			if payload, err := Get(with, "sgXX"); string(payload) != "x" {
				t.Fatalf("got %q, %v", payload, err)
			}
		}
	})
}
