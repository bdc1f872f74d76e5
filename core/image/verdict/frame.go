package verdict

import (
	"slices"

	"stepglass/core/image/align"
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// No character fits in a strip this thin, so what it holds is the rest of something that the frame cut.
const sliverPixels = 2

// judgeEdges finds the strips at the right and bottom that only one image has, where they hold
// something of their own: a border, or the last character of an element that grew with its text.
// The print covers every strip that is more than its edge repeated.
func judgeEdges(expected, actual raster.Image, shifts []align.Shift) (suspects []region, print uint64, err error) {
	was, now := expected.Size(), actual.Size()
	taller := now.Height - was.Height
	// In a frame of fixed height, a shift only scrolls rows in or out.
	if taller != 0 {
		taller -= netRows(shifts)
	}
	for _, side := range []struct {
		grown   int
		columns bool
		box     raster.Box
	}{
		{now.Width - was.Width, true, raster.Box{X: min(was.Width, now.Width), Width: max(1, now.Width-was.Width), Height: now.Height}},
		{taller, false, raster.Box{Y: now.Height - max(0, taller), Width: now.Width, Height: max(1, taller)}},
	} {
		if side.grown == 0 {
			continue
		}
		larger := actual
		if side.grown < 0 {
			larger = expected
		}
		s, err := readStrip(larger, abs(side.grown), side.columns)
		if err != nil {
			return nil, 0, err
		}
		if !s.continuesTheImage() {
			box := side.box.Within(now)
			suspects = append(suspects, region{box: box, focus: box})
		}
		if !s.repeatsTheEdge() {
			print += s.print
		}
	}
	return suspects, print, nil
}

// netRows is how far the shifts together moved the last row down.
func netRows(shifts []align.Shift) (rows int) {
	for _, shift := range shifts {
		rows += shift.Rows
	}
	return rows
}

// strip describes the lines that run along an edge: the last few that both images have, and those of one alone.
type strip struct {
	shared, own []stripLine
	length      int
	print       uint64
}

// stripLine counts the pixels that differ from the line before it, and from the pixel before them in the line.
type stripLine struct{ across, along int }

func readStrip(image raster.Image, thickness int, columns bool) (strip, error) {
	size := image.Size()
	count := min(thickness+lineRows, size.Height)
	s, area := strip{length: size.Width}, raster.Box{Y: size.Height - count, Width: size.Width, Height: count}
	if columns {
		count = min(thickness+lineRows, size.Width)
		s.length, area = size.Height, raster.Box{X: size.Width - count, Width: count, Height: size.Height}
	}
	lines := make([]stripLine, count)
	shared := max(1, count-thickness)
	s.shared, s.own = lines[:shared], lines[shared:]
	found := make([]int32, size.Width)
	// tally counts the pixels of row y, from column left on, that differ from their neighbours in other.
	tally := func(y, left int, row, other []uint32, across bool) {
		for _, x := range kernel.Differing(row, other, roundingGap, found) {
			at := y - area.Y
			if columns {
				at = left + int(x) - area.X
			}
			if across {
				lines[at].across++
			} else {
				lines[at].along++
			}
		}
	}
	top, left := max(0, area.Y-1), max(1, area.X)
	rows := image.Rows(top)
	var above []uint32
	for y := top; y < size.Height; y++ {
		row, err := rows.Next()
		if err != nil {
			return s, err
		}
		if y >= area.Y {
			s.print = kernel.Mix(s.print, kernel.Hash(row[area.X:]))
			tally(y, left, row[left:], row[left-1:], columns)
		}
		if above != nil {
			tally(y, area.X, row[area.X:], above[area.X:], !columns)
		}
		above = row
	}
	return s, nil
}

func (s strip) repeatsTheEdge() bool {
	return !slices.ContainsFunc(s.own, func(line stripLine) bool { return line.across > 0 })
}

func (s strip) differsThroughout(line stripLine) bool { return 4*line.across >= 3*s.length }

func (s strip) continuesTheImage() bool {
	boundary := s.shared[len(s.shared)-1]
	// A border differs from the line before it as a photograph does, but is plain along its length.
	textured := s.differsThroughout(boundary) && 4*boundary.along >= s.length
	if s.repeatsTheEdge() {
		thickensABorder := !textured && slices.ContainsFunc(s.shared, s.differsThroughout)
		return !thickensABorder
	}
	sliver := len(s.own) <= sliverPixels && boundary.across > 0
	return !slices.ContainsFunc(s.own, func(line stripLine) bool {
		switch {
		case line.across == 0:
			return false
		case textured:
			return 4*line.along < boundary.along
		}
		return !sliver || 2*line.across >= s.length
	})
}

// judgeScrolled looks at the rows that a shift moved into a frame of fixed height, or out of it (negative).
// Nothing can be compared with them, so it gives their number unless they are blank, and a print of those that came in.
func judgeScrolled(shifts []align.Shift, before, after []uint64) (rows int, print uint64) {
	if len(before) != len(after) {
		return 0, 0
	}
	rows = -netRows(shifts)
	hashes := after
	if rows < 0 {
		hashes = before
	}
	hashes = hashes[max(0, len(hashes)-abs(rows)-1):]
	if !slices.ContainsFunc(hashes, func(hash uint64) bool { return hash != hashes[0] }) {
		return 0, 0
	}
	if rows > 0 {
		for _, hash := range hashes {
			print = kernel.Mix(print, hash)
		}
	}
	return rows, print
}
