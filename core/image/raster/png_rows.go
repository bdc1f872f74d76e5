package raster

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"

	"stepglass/core/image/kernel"
)

const (
	maxBookmarks    = 64
	minBookmarkRows = 32
)

type streamedPNG struct {
	file
	size     Size
	channels int
	deflated []byte
	// Left by the first reading, so that later ones can start near the row they want.
	bookmarks []bookmark
}

// bookmark is the end of a deflate block, with the first whole row after it.
type bookmark struct {
	flate.InflateCheckpoint
	y     int
	above []uint32
	// consumed is how much of the compressed data all this comes from. The row above may end after the block does.
	consumed int
}

func (p *streamedPNG) Size() Size { return p.size }

// stride is the size of a filtered row with its leading filter byte.
func (p *streamedPNG) stride() int { return 1 + p.size.Width*p.channels }

func (p *streamedPNG) Rows(from int) Rows { return p.rows(from) }

func (p *streamedPNG) rows(from int) *pngRows {
	r := &pngRows{
		streamedPNG: p, from: from, source: bytes.NewReader(p.deflated),
		filtered: make([]byte, p.stride(), p.stride()+4*kernel.Slack), zeros: make([]byte, p.stride()-1),
	}
	r.above = r.ring.Take(p.size.Width)
	options := []flate.ReaderOpt{flate.WithEobCallback(r.noteBlockEnd)}
	if at := p.bookmarkBefore(from); at >= 0 {
		mark := p.bookmarks[at]
		r.source.Reset(p.deflated[mark.CompressedOffset:])
		r.y, r.partial = mark.y, mark.y*p.stride()-int(mark.UncompressedOffset)
		copy(r.above, mark.above)
		options = append(options, flate.WithResumeFrom(mark.InflateCheckpoint))
	}
	r.inflater = flate.NewReaderOpts(r.source, options...)
	return r
}

func (p *streamedPNG) bookmarkBefore(y int) int {
	at, _ := slices.BinarySearchFunc(p.bookmarks, y+1, func(mark bookmark, y int) int { return mark.y - y })
	return at - 1
}

type pngRows struct {
	*streamedPNG
	source   *bytes.Reader
	inflater io.Reader
	// y is the next row in the stream, from the first that the caller wants.
	y, from int
	// partial is how many bytes of an earlier row come first, after starting at a bookmark.
	partial         int
	filtered, zeros []byte
	above           []uint32
	// borrowed is set while above is another reader's row, which that reader will write over.
	borrowed bool
	ring     Ring
	pending  *bookmark
}

func (r *pngRows) Next() ([]uint32, error) {
	if err := r.inflateRow(); err != nil {
		return nil, err
	}
	return r.unfilterRow(), nil
}

// consumed is how much of the compressed data has been read.
func (r *pngRows) consumed() int { return len(r.deflated) - r.source.Len() }

// inflateRow fills filtered with the caller's next row.
func (r *pngRows) inflateRow() error {
	if r.partial > 0 {
		if err := r.fill(r.filtered[:r.partial]); err != nil {
			return err
		}
		r.partial = 0
	}
	for {
		if err := r.fill(r.filtered); err != nil {
			return err
		}
		if r.filtered[0] > kernel.FilterPaeth {
			return r.corrupt("a row has an unknown filter")
		}
		if r.y == r.size.Height-1 {
			if extra, err := r.inflater.Read(make([]byte, 1)); extra > 0 || !errors.Is(err, io.EOF) {
				return r.corrupt("its pixel data does not end with the last row")
			}
		}
		if r.y >= r.from {
			return nil
		}
		r.unfilterRow()
	}
}

func (r *pngRows) fill(buffer []byte) error {
	_, err := io.ReadFull(r.inflater, buffer)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return r.corrupt("its pixel data ends early")
	}
	return r.corrupt("its pixel data does not inflate")
}

func (r *pngRows) unfilterRow() []uint32 {
	filter, residuals := r.filtered[0], r.filtered[1:]
	repeats := (filter == kernel.FilterUp || filter == kernel.FilterPaeth) && kernel.Equal(residuals, r.zeros)
	if repeats && r.y > 0 && !r.borrowed {
		return r.advance(r.above, false)
	}
	row := r.ring.Take(r.size.Width)
	kernel.Unfilter(filter, residuals, r.above, row)
	return r.advance(row, false)
}

func (r *pngRows) advance(row []uint32, borrowed bool) []uint32 {
	r.above, r.borrowed = row, borrowed
	r.y++
	if r.pending != nil && r.pending.y == r.y {
		r.pending.above, r.pending.consumed = slices.Clone(row), r.consumed()
		if r.bookmarkBefore(r.y-1) == len(r.bookmarks)-1 {
			r.bookmarks = append(r.bookmarks, *r.pending)
		}
		r.pending = nil
	}
	return row
}

func (r *pngRows) noteBlockEnd(end flate.InflateCheckpoint) {
	y, last := (int(end.UncompressedOffset)+r.stride()-1)/r.stride(), 0
	if len(r.bookmarks) > 0 {
		last = r.bookmarks[len(r.bookmarks)-1].y
	}
	if r.pending == nil && !end.Final && y > r.y && y-last >= max(minBookmarkRows, r.size.Height/maxBookmarks) {
		end.Window = slices.Clone(end.Window)
		r.pending = &bookmark{InflateCheckpoint: end, y: y}
	}
}
