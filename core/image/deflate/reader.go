package deflate

import (
	"errors"
	"slices"

	"stepglass/core/image/prefix"
)

// The ways in which reading fails.
var (
	ErrShort   = errors.New("ends early")
	ErrCorrupt = errors.New("does not inflate")
)

// Slack is how many bytes of capacity follow those that [Reader.Next] gives.
const Slack = maxMatch + 2*copyStep

// The window is moved to the buffer's start each time that this much more has been read.
const slideBytes = 96 << 10

// Reader inflates a stream, and never further than it is asked to.
type Reader struct {
	place
	in prefix.Input
	// buffer holds the window and then room. The bytes from read to written have not been given out.
	buffer         []byte
	read, written  int
	text, distance []prefix.Entry
	builder        prefix.Builder
}

// place is where a reader is among the blocks.
type place struct {
	inBlock, final bool
	// header is the bit at which the block starts.
	header, kind, storedBytes int
}

// NewReader starts at the input's place. No call of Next may ask for more than mostBytes.
func NewReader(in prefix.Input, mostBytes int) *Reader {
	return &Reader{in: in, buffer: make([]byte, windowBytes+slideBytes+mostBytes+Slack)}
}

// Next gives the next count bytes, which are valid until it is called again.
func (r *Reader) Next(count int) ([]byte, error) {
	if r.read+count+Slack > len(r.buffer) {
		dropped := r.windowStart()
		copy(r.buffer, r.buffer[dropped:r.written])
		r.read, r.written = r.read-dropped, r.written-dropped
	}
	if err := r.fill(r.read + count); err != nil {
		return nil, err
	}
	if r.written < r.read+count {
		return nil, ErrShort
	}
	r.read += count
	return r.buffer[r.read-count : r.read], nil
}

// Ended reports whether the stream comes to a proper end here. Nothing can be read after it is called.
func (r *Reader) Ended() bool {
	return r.fill(r.read+1) == nil && r.written == r.read
}

// Consumed is how many bytes of the input decide all that has been read.
func (r *Reader) Consumed() int { return (r.in.At + 7) / 8 }

func (r *Reader) windowStart() int { return max(0, r.written-windowBytes) }

// fill inflates until target bytes of the buffer are written, or the stream has ended.
func (r *Reader) fill(target int) error {
	for r.written < target && (r.inBlock || !r.final) {
		sound := true
		switch {
		case !r.inBlock:
			sound = r.startBlock()
		case r.kind == stored:
			r.copyStored(target)
		default:
			sound = r.decodeSymbols(target)
		}
		// The reader is left at its end, so that it cannot go on with tables that are half made.
		if r.in.Overrun() || !sound {
			r.inBlock, r.final, r.written = false, true, r.read
			if r.in.Overrun() {
				return ErrShort
			}
			return ErrCorrupt
		}
	}
	return nil
}

func (r *Reader) copyStored(target int) {
	count := min(r.storedBytes, target-r.written)
	copy(r.buffer[r.written:r.written+count], r.in.Bytes()[r.in.At/8:])
	r.in.At, r.written, r.storedBytes = r.in.At+8*count, r.written+count, r.storedBytes-count
	r.inBlock = r.storedBytes > 0
}

// Bookmark is all that a reader needs to go on from where another was.
type Bookmark struct {
	// Consumed is the reader's. The bookmark also serves any stream that starts with the same so many bytes.
	Consumed int

	place
	bit, unread int
	window      []byte
}

// Bookmark notes where the reader is.
func (r *Reader) Bookmark() Bookmark {
	return Bookmark{r.Consumed(), r.place, r.in.At, r.written - r.read, slices.Clone(r.buffer[r.windowStart():r.written])}
}

// Resume moves the reader to a bookmark.
func (r *Reader) Resume(mark Bookmark) {
	if mark.inBlock {
		r.in.At = mark.header
		r.startBlock()
	}
	r.place, r.in.At = mark.place, mark.bit
	r.written = copy(r.buffer, mark.window)
	r.read = r.written - mark.unread
}
