// Package held decodes two images once, for work that reads them many times.
package held

import (
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

const (
	// With a larger cover, images are streamed for each reading. So what is held takes at most 64 MiB.
	maxPixels, maxHeight = 8 << 20, 1 << 16
	// Rows are cut from blocks of this size, since each growth of the module's memory is dear.
	blockPixels = 1 << 20
)

// Pair gives images with the same pixels, in which equal rows are one slice, wherever in either image they lie.
// It gives back the two themselves if they are too large, in memory already, or damaged, which a reader then finds.
func Pair(a, b raster.Image) (raster.Image, raster.Image) {
	cover := a.Size().Cover(b.Size())
	if cover.Width*cover.Height > maxPixels || cover.Height > maxHeight || isInMemory(a) && isInMemory(b) {
		return a, b
	}
	first, second := newImage(a.Size()), newImage(b.Size())
	kept := store{byHash: map[uint64][]uint32{}, pixelsToCome: 2 * cover.Width * cover.Height}
	pair := raster.NewPair(a, b, 0)
	var aboveA, aboveB []uint32
	for y := range cover.Height {
		rowA, rowB, err := pair.Next()
		if err != nil {
			return a, b
		}
		switch {
		case raster.Same(rowA, aboveA):
			first.rows[y] = first.rows[y-1]
		case rowA != nil:
			first.rows[y] = kept.add(rowA)
		}
		switch {
		case raster.Same(rowB, rowA):
			second.rows[y] = first.rows[y]
		case raster.Same(rowB, aboveB):
			second.rows[y] = second.rows[y-1]
		case rowB != nil:
			second.rows[y] = kept.add(rowB)
		}
		aboveA, aboveB = rowA, rowB
	}
	return first, second
}

func isInMemory(i raster.Image) bool {
	switch i.(type) {
	case *image, *raster.Canvas:
		return true
	}
	return false
}

// store has one copy of each different row.
type store struct {
	byHash map[uint64][]uint32
	// free is the rest of the latest block.
	free         []uint32
	pixelsToCome int
}

func (s *store) add(row []uint32) []uint32 {
	hash := kernel.Hash(row)
	if known := s.byHash[hash]; len(known) == len(row) && kernel.Equal(raster.Bytes(known), raster.Bytes(row)) {
		return known
	}
	if len(s.free) < len(row) {
		s.free = make([]uint32, max(len(row), min(blockPixels, s.pixelsToCome)))
	}
	kept := s.free[:copy(s.free, row)]
	s.byHash[hash], s.free, s.pixelsToCome = kept, s.free[len(row):], s.pixelsToCome-len(row)
	return kept
}

type image struct {
	size raster.Size
	rows [][]uint32
}

func newImage(size raster.Size) *image { return &image{size, make([][]uint32, size.Height)} }

func (i *image) Size() raster.Size { return i.size }

func (i *image) Rows(from int) raster.Rows { return &rows{i.rows[from:]} }

type rows struct{ rest [][]uint32 }

func (r *rows) Next() ([]uint32, error) {
	row := r.rest[0]
	r.rest = r.rest[1:]
	return row, nil
}
