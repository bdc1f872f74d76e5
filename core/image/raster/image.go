// Package raster reads PNG, WebP and JPEG images a row at a time.
//
// The PNGs that browsers and Playwright write (8-bit RGB or RGBA, not interlaced) are streamed,
// so memory does not grow with their height. Every other form is decoded whole.
package raster

import (
	"bytes"

	"stepglass/core/abi/fault"
	"stepglass/core/image/kernel"
)

const (
	maxSide           = 1 << 20
	maxStreamedPixels = 1_000_000_000
	maxDecodedPixels  = 100_000_000
)

// Kept is how many of the latest rows from a [Rows] stay valid.
const Kept = 6

// Rows gives an image's rows from top to bottom, as package kernel's pixels. Callers must not change them.
// A row that repeats the one before it is often the very same slice; see [Same].
type Rows interface {
	Next() ([]uint32, error)
}

// Image can be read any number of times.
type Image interface {
	Size() Size
	// Rows starts at row from. Damage in the pixel data shows only when a reader gets there.
	Rows(from int) Rows
}

// Same reports whether two rows are one slice, which is a free way to learn that they are equal.
func Same(a, b []uint32) bool { return len(a) == len(b) && len(a) > 0 && &a[0] == &b[0] }

// Open checks an image's structure and size. Its errors begin with name, such as "the diff image".
func Open(name string, data []byte) (Image, error) {
	open, err := inspect(file{name, data})
	if err != nil {
		return nil, err
	}
	return open()
}

// opener does the costly part of opening a file that has passed the checks.
type opener func() (Image, error)

func inspect(file file) (opener, error) {
	switch data := file.data; {
	case len(data) == 0:
		return nil, file.bad("is empty")
	case bytes.HasPrefix([]byte(PNGSignature), data[:min(len(data), len(PNGSignature))]):
		return inspectPNG(file)
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		return inspectJPEG(file)
	case IsWebP(data):
		return inspectWebP(file)
	case IsLFSPointer(data):
		return nil, file.bad(LFSProblem)
	}
	return nil, fault.New(fault.Unsupported, "%s is not a PNG, WebP or JPEG file", file.name)
}

// LFSProblem follows the name of a file of which [IsLFSPointer] is true.
const LFSProblem = "is a Git LFS pointer; run `git lfs pull`"

// IsLFSPointer reports whether a file that starts so only stands for an image that Git has not fetched.
func IsLFSPointer(start []byte) bool {
	return bytes.HasPrefix(start, []byte("version https://git-lfs"))
}

// Check refuses a file that is empty, cut short, a Git LFS pointer, of another format or too large, or that has a
// wrong checksum. It decodes no pixel, and so is far cheaper than [Open] for the forms that are decoded whole.
func Check(name string, data []byte) error {
	_, err := inspect(file{name, data})
	return err
}

// CheckCover refuses two images, such as a very wide and a very tall one, whose [Size.Cover] is past the limit.
func CheckCover(a, b Image) error {
	return file{name: "the area that covers both images"}.checkSize(a.Size().Cover(b.Size()), maxStreamedPixels)
}

type file struct {
	name string
	data []byte
}

func (f file) bad(problem string) error { return fault.New(fault.BadInput, "%s %s", f.name, problem) }

func (f file) cut() error { return f.bad("is cut short") }

func (f file) corrupt(cause string) error { return f.bad("is corrupt (" + cause + ")") }

func (f file) checkSize(size Size, maxPixels int) error {
	switch {
	case size.Width <= 0 || size.Height <= 0:
		return f.corrupt("its size is " + size.String())
	case size.Width > maxSide || size.Height > maxSide:
		return fault.New(fault.TooLarge, "%s is %v, past the limit of %d pixels a side", f.name, size, maxSide)
	case size.Width*size.Height > maxPixels:
		return fault.New(fault.TooLarge, "%s is %v, past the limit of %d megapixels", f.name, size, maxPixels/1_000_000)
	}
	return nil
}

// Ring lends row buffers in turn, so that the last [Kept] stay valid while another is being filled.
type Ring struct {
	rows [Kept + 1][]uint32
	next int
}

// Take gives the oldest buffer, with its old contents. A ring serves one width.
func (r *Ring) Take(width int) []uint32 {
	r.next = (r.next + 1) % len(r.rows)
	if r.rows[r.next] == nil {
		r.rows[r.next] = make([]uint32, width, width+kernel.Slack)
	}
	return r.rows[r.next]
}
