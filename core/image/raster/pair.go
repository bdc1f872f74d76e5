package raster

import (
	"slices"

	"stepglass/core/image/kernel"
)

// Pair reads two images side by side. Two screenshots of one page are mostly alike, and it does
// the work for what they share once; such rows come back as one slice.
type Pair struct {
	images [2]Image
	rows   [2]Rows
	y      int
	// Set while both images are streamed PNGs of one row layout.
	first, second *pngRows
	// shared is how many leading bytes of compressed data the files have in common.
	shared int
}

// NewPair starts both images at row from.
func NewPair(a, b Image, from int) *Pair {
	p := &Pair{images: [2]Image{a, b}, y: from}
	pngA, streamedA := a.(*streamedPNG)
	pngB, streamedB := b.(*streamedPNG)
	if !streamedA || !streamedB || pngA.size.Width != pngB.size.Width || pngA.channels != pngB.channels {
		p.rows = [2]Rows{a.Rows(from), b.Rows(from)}
		return p
	}
	p.first, p.shared = pngA.rows(from), kernel.CommonPrefix(pngA.deflated, pngB.deflated)
	p.rows[0] = p.first
	return p
}

// Next gives nil for an image that has ended.
func (p *Pair) Next() (a, b []uint32, err error) {
	if p.y < p.images[0].Size().Height {
		if a, err = p.rows[0].Next(); err != nil {
			return nil, nil, err
		}
	}
	if p.y < p.images[1].Size().Height {
		b, err = p.nextOfSecond(a)
	}
	p.y++
	return a, b, err
}

func (p *Pair) nextOfSecond(a []uint32) ([]uint32, error) {
	if p.first == nil {
		return p.rows[1].Next()
	}
	if p.second == nil {
		image := p.images[1].(*streamedPNG)
		p.shareBookmarks(image)
		// The last row is always read, unless the files are the same, so that a wrong end is noticed.
		inShared := p.first.consumed() <= p.shared
		if a != nil && inShared && (p.y < image.size.Height-1 || image.size == p.first.size && p.shared == len(image.deflated)) {
			return a, nil
		}
		p.second = image.rows(p.y)
	}
	second := p.second
	if err := second.inflateRow(); err != nil {
		return nil, err
	}
	if a == nil {
		return second.unfilterRow(), nil
	}
	if second.borrowed && kernel.Equal(second.filtered, p.first.filtered) {
		return second.advance(a, true), nil
	}
	b := second.unfilterRow()
	if kernel.Equal(Bytes(a), Bytes(b)) {
		second.above, second.borrowed = a, true
		return a, nil
	}
	return b, nil
}

// shareBookmarks lets the second image resume wherever the first could, within their common bytes.
func (p *Pair) shareBookmarks(second *streamedPNG) {
	marks := p.first.bookmarks
	for len(marks) > len(second.bookmarks) && marks[len(marks)-1].consumed > p.shared {
		marks = marks[:len(marks)-1]
	}
	if len(marks) > len(second.bookmarks) {
		second.bookmarks = slices.Clip(marks)
	}
}
