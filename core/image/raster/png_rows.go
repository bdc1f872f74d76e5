package raster

import (
	"slices"

	"stepglass/core/image/deflate"
	"stepglass/core/image/kernel"
	"stepglass/core/image/prefix"
)

const (
	maxBookmarks    = 48
	minBookmarkRows = 64
)

type streamedPNG struct {
	file
	size     Size
	channels int
	deflated prefix.Input
	// Left by the first reading, so that later ones can start near the row they want.
	bookmarks []bookmark
}

// bookmark is the start of row y. All of it, the row above included, comes from the bytes that it has consumed.
type bookmark struct {
	deflate.Bookmark
	y     int
	above []uint32
}

func (p *streamedPNG) Size() Size { return p.size }

// stride is the size of a filtered row with its leading filter byte.
func (p *streamedPNG) stride() int { return 1 + p.size.Width*p.channels }

func (p *streamedPNG) Rows(from int) Rows { return p.rows(from) }

func (p *streamedPNG) rows(from int) *pngRows {
	r := &pngRows{streamedPNG: p, from: from, inflater: deflate.NewReader(p.deflated, p.stride()), zeros: make([]byte, p.stride()-1)}
	r.above = r.ring.Take(p.size.Width)
	passed, _ := slices.BinarySearchFunc(p.bookmarks, from+1, func(mark bookmark, y int) int { return mark.y - y })
	if passed > 0 {
		mark := p.bookmarks[passed-1]
		r.inflater.Resume(mark.Bookmark)
		r.y = mark.y
		copy(r.above, mark.above)
	}
	return r
}

type pngRows struct {
	*streamedPNG
	inflater *deflate.Reader
	// y is the next row in the stream, from the first that the caller wants.
	y, from         int
	filtered, zeros []byte
	above           []uint32
	// borrowed is set while above is another reader's row, which that reader will write over.
	borrowed bool
	ring     Ring
}

func (r *pngRows) Next() ([]uint32, error) {
	if err := r.inflateRow(); err != nil {
		return nil, err
	}
	return r.unfilterRow(), nil
}

// inflateRow points filtered at the caller's next row.
func (r *pngRows) inflateRow() (err error) {
	for {
		if r.filtered, err = r.inflater.Next(r.stride()); err != nil {
			return r.corrupt("its pixel data " + err.Error())
		}
		if r.filtered[0] > kernel.FilterPaeth {
			return r.corrupt("a row has an unknown filter")
		}
		if r.y == r.size.Height-1 && !r.inflater.Ended() {
			return r.corrupt("its pixel data does not end with the last row")
		}
		if r.y >= r.from {
			return nil
		}
		r.unfilterRow()
	}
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
	last := 0
	if len(r.bookmarks) > 0 {
		last = r.bookmarks[len(r.bookmarks)-1].y
	}
	if r.y-last >= max(minBookmarkRows, r.size.Height/maxBookmarks) && r.y < r.size.Height {
		r.bookmarks = append(r.bookmarks, bookmark{r.inflater.Bookmark(), r.y, slices.Clone(row)})
	}
	return row
}
