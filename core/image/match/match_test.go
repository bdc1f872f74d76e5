package match

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"stepglass/core/image/raster"
)

// picture is white, with a black bar of some length in its first row.
func picture(t testing.TB, width, height, bar int) []byte {
	canvas := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range canvas.Pix {
		canvas.Pix[i] = 255
	}
	for x := range bar {
		canvas.Set(x, 0, color.Black)
	}
	return encode(t, canvas)
}

func encode(t testing.TB, canvas image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, canvas); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestResultsAndMessagesArePlaywrights(t *testing.T) {
	const sevenPixels = "7 pixels (ratio 0.04 of all image pixels) are different."
	for name, c := range map[string]struct {
		height, bar int
		tolerance   Tolerance
		want        Result
	}{
		"equal":               {10, 0, Tolerance{}, Result{Equal: true}},
		"no budget":           {10, 7, Tolerance{}, Result{Different: 7, Mismatch: sevenPixels}},
		"at the budget":       {10, 7, Tolerance{MaxDiffPixels: new(7.0)}, Result{Different: 7}},
		"within the ratio":    {10, 7, Tolerance{MaxDiffPixelRatio: new(0.04)}, Result{Different: 7}},
		"the stricter of two": {10, 7, Tolerance{MaxDiffPixels: new(7.0), MaxDiffPixelRatio: new(0.03)}, Result{Different: 7, Mismatch: sevenPixels}},
		"only the size":       {12, 0, Tolerance{}, Result{Mismatch: "Expected an image 20px by 10px, received 20px by 12px. "}},
	} {
		expected, _ := raster.Open("expected", picture(t, 20, 10, 0))
		actual, _ := raster.Open("actual", picture(t, 20, c.height, c.bar))
		if got, err := Images(expected, actual, Request{Tolerance: c.tolerance}); err != nil || got != c.want {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, c.want)
		}
	}
}

const losslessWebP = "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"

func TestOnlyWhatBrowsersWriteIsPlain(t *testing.T) {
	file := picture(t, 4, 4, 1)
	with := func(kind string) []byte {
		end := len(file) - 12
		return slices.Concat(file[:end], []byte("\x00\x00\x00\x00"+kind+"\x00\x00\x00\x00"), file[end:])
	}
	for name, c := range map[string]struct {
		file        []byte
		contentType string
		want        bool
	}{
		"PNG":                   {file, "image/png", true},
		"an optional chunk":     {with("sgMP"), "image/png", true},
		"lossless WebP":         {[]byte(losslessWebP), "image/webp", true},
		"PNG named as WebP":     {file, "image/webp", false},
		"WebP named as PNG":     {[]byte(losslessWebP), "image/png", false},
		"lossy WebP":            {bytes.Replace([]byte(losslessWebP), []byte("VP8L"), []byte("VP8 "), 1), "image/webp", false},
		"an unknown chunk":      {with("ABCD"), "image/png", false},
		"a transparent colour":  {with("tRNS"), "image/png", false},
		"bytes after the end":   {append(slices.Clone(file), '\n'), "image/png", false},
		"cut short":             {file[:len(file)-1], "image/png", false},
		"sixteen bits a sample": {encode(t, image.NewNRGBA64(image.Rect(0, 0, 2, 2))), "image/png", false},
	} {
		if got := Plain(c.file, c.contentType); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func FuzzPlain(f *testing.F) {
	f.Add(picture(f, 4, 4, 1))
	f.Add([]byte(losslessWebP))
	f.Fuzz(func(t *testing.T, file []byte) {
		if Plain(file, "image/png") && Plain(file, "image/webp") {
			t.Error("one file is of two types")
		}
	})
}
