package align

import (
	"slices"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

const (
	// A strip ends at the first gap after this many rows of ink, so that it is about one line of text.
	minStripRows = 8
	// Less than this is one line whose words were pushed along, which reads better as a changed region.
	minSlideSpan   = 120
	maxCutDistance = 300
	// About three letters.
	minPieceColumns = 24
)

// Slide is a strip of rows whose content moved sideways, as blank columns came and went.
type Slide struct {
	Y, Height int
	// Pieces run from left to right.
	Pieces []Piece
	// sources has, for each column of the actual image, the expected column that it shows.
	sources []int32
}

// Piece is the ink of a slide that moved by one distance, negative to the left. X is in the actual image.
type Piece struct{ X, Width, Distance int }

// Sideways adds slides to a layout that has none.
func (l Layout) Sideways(expected, actual raster.Image) (Layout, error) {
	changed := l.ChangedRows()
	first := slices.Index(changed, true)
	if first < 0 || lastTrue(changed)-first < minSlideSpan {
		return l, nil
	}
	width := min(expected.Size().Width, actual.Size().Width)
	f := slideFinder{before: make([]uint64, width), after: make([]uint64, width)}
	pair := raster.NewPair(l.Image(expected, actual), actual, first)
	var aboveA, aboveB []uint32
	wasGap := false
	for y, last := first, lastTrue(changed); y <= last; y++ {
		a, b, err := pair.Next()
		if err != nil {
			return l, err
		}
		isGap := f.strip.Height > 0 && repeats(a, aboveA) && repeats(b, aboveB)
		if !changed[y] || wasGap && !isGap && f.inkRows >= minStripRows {
			f.endStrip()
		}
		if changed[y] {
			f.addRow(y, a[:width], b[:width], isGap)
		}
		aboveA, aboveB, wasGap = a, b, isGap
	}
	f.endStrip()
	if n := len(f.slides); n > 0 && f.slides[n-1].Y+f.slides[n-1].Height-f.slides[0].Y >= minSlideSpan {
		l.Slides = f.slides
	}
	return l, nil
}

// slideFinder aligns the columns of each strip as findShifts aligns rows.
type slideFinder struct {
	slides        []Slide
	strip         Slide
	inkRows       int
	before, after []uint64
	lastShifts    []Shift
}

func (f *slideFinder) addRow(y int, a, b []uint32, isGap bool) {
	if f.strip.Height++; f.strip.Height == 1 {
		f.strip.Y = y
	}
	if isGap {
		return
	}
	f.inkRows++
	for x := range f.before {
		f.before[x] = (f.before[x] + uint64(a[x])) * 0x9e3779b97f4a7c15
		f.after[x] = (f.after[x] + uint64(b[x])) * 0x9e3779b97f4a7c15
	}
}

func (f *slideFinder) endStrip() {
	if f.strip.Height == 0 {
		return
	}
	// A strip with nothing but a box's edges has too few witnesses of its own.
	for _, shifts := range [][]Shift{f.cutInBlanks(findShifts(exactly(f.before), exactly(f.after))), f.lastShifts} {
		if sources := f.columnSources(shifts); sources != nil && f.explainsMost(sources) {
			f.strip.sources, f.strip.Pieces = sources, f.pieces(sources)
		}
		if len(f.strip.Pieces) > 0 {
			f.slides, f.lastShifts = append(f.slides, f.strip), shifts
			break
		}
	}
	f.strip, f.inkRows = Slide{}, 0
	clear(f.before)
	clear(f.after)
}

// columnSources fills each gap with the column before it, so that whatever is drawn there shows as a difference.
// It gives nil where ink would be dropped, since that would not show.
func (f *slideFinder) columnSources(shifts []Shift) []int32 {
	if len(shifts) == 0 {
		return nil
	}
	sources, last := make([]int32, len(f.after)), -1
	for x, source := range sourceRows(shifts, len(f.before), len(f.after)) {
		if source > last+1 && !isBlank(f.before, last+1, source) {
			return nil
		}
		last = max(last, source)
		sources[x] = int32(max(0, last))
	}
	if !areEqual(f.before[max(0, last):]) {
		return nil
	}
	return sources
}

// isBlank reports whether the columns [start, end) only repeat one of their neighbours.
func isBlank(hashes []uint64, start, end int) bool {
	return start > 0 && areEqual(hashes[start-1:end]) || end < len(hashes) && areEqual(hashes[start:end+1])
}

// cutInBlanks moves each shift to the nearest blank columns. Text that moved by a fraction of a pixel
// matches nowhere, so the aligner has no reason to cut beside it.
func (f *slideFinder) cutInBlanks(shifts []Shift) []Shift {
	offset, leftmost := 0, 0
	for i := range shifts {
		shift, rightmost := &shifts[i], len(f.after)
		if i+1 < len(shifts) {
			rightmost = shifts[i+1].Y
		}
		// An insertion needs the columns blank in the actual image, and a removal in the expected one.
		isClear := func(x int) bool {
			switch {
			case x < leftmost || x+max(0, shift.Rows) > rightmost || x-offset-min(0, shift.Rows) > len(f.before):
				return false
			case shift.Rows > 0:
				return isBlank(f.after, x, x+shift.Rows)
			}
			return isBlank(f.before, x-offset, x-offset-shift.Rows)
		}
		for distance := 0; distance <= maxCutDistance; distance++ {
			if isClear(shift.Y - distance) {
				shift.Y -= distance
				break
			}
			if isClear(shift.Y + distance) {
				shift.Y += distance
				break
			}
		}
		offset, leftmost = offset+shift.Rows, shift.Y+max(0, shift.Rows)
	}
	return shifts
}

func areEqual(hashes []uint64) bool {
	return !slices.ContainsFunc(hashes, func(hash uint64) bool { return hash != hashes[0] })
}

func (f *slideFinder) explainsMost(sources []int32) bool {
	inPlace, moved := 0, 0
	for x, source := range sources {
		if f.after[x] != f.before[x] {
			inPlace++
		}
		if f.after[x] != f.before[source] {
			moved++
		}
	}
	return 4*moved < 3*inPlace
}

// pieces leaves out a letter or two that happen to fit, in the middle of text that does not.
func (f *slideFinder) pieces(sources []int32) (pieces []Piece) {
	var piece Piece
	fitting, unfitting := 0, 0
	end := func() {
		if piece.Distance != 0 && fitting > 0 && (fitting >= minPieceColumns || fitting >= unfitting) {
			pieces = append(pieces, piece)
		}
	}
	for x := 1; x < len(sources); x++ {
		if f.after[x] == f.after[x-1] {
			continue
		}
		if sources[x] == sources[x-1] {
			unfitting++
			continue
		}
		if distance := x - int(sources[x]); distance != piece.Distance {
			end()
			piece, fitting, unfitting = Piece{X: x, Distance: distance}, 0, 0
		}
		if f.after[x] == f.before[sources[x]] {
			fitting, piece.Width = fitting+1, x+1-piece.X
		} else {
			unfitting++
		}
	}
	end()
	return pieces
}

func repeats(row, above []uint32) bool {
	return raster.Same(row, above) || kernel.Equal(raster.Bytes(row), raster.Bytes(above))
}
