package verdict

import (
	"slices"

	"stepglass/core/image/align"
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// No character fits in a strip this thin, so what it holds is the rest of something that the screenshot cut.
const sliverPixels = 2

// judgeMargins looks at the strips at the right and the bottom that only one image has. One that holds
// something of its own, a border or the last character of an element that grew with its text, is a region.
func (e *evidence) judgeMargins(expected, actual raster.Image) error {
	was, now := expected.Size(), actual.Size()
	e.wider = now.Width - was.Width
	// Where the height is fixed, a shift only scrolls rows in or out.
	if now.Height != was.Height {
		e.taller = now.Height - was.Height - align.NetRows(e.layout.Lanes[0].Shifts)
	}
	for _, side := range []struct {
		grown   int
		columns bool
		box     raster.Box
	}{
		{e.wider, true, raster.Box{X: min(was.Width, now.Width), Width: max(1, e.wider), Height: now.Height}},
		{e.taller, false, raster.Box{Y: now.Height - max(0, e.taller), Width: now.Width, Height: max(1, e.taller)}},
	} {
		if side.grown == 0 {
			continue
		}
		larger, box := actual, side.box.Within(now)
		if side.grown < 0 {
			larger = expected
		}
		s, err := readStrip(larger, abs(side.grown), side.columns)
		if err != nil {
			return err
		}
		// A page that is shorter than its window has blank space to take up a shift.
		if net := align.NetRows(e.layout.Lanes[0].Shifts); !side.columns && s.repeatsTheEdge() && net*e.taller < 0 && abs(e.taller) <= abs(net) {
			e.taller = 0
			continue
		}
		e.margins = append(e.margins, box)
		if !s.continuesTheImage() {
			e.regions = append(e.regions, region{box: box, focus: box, identity: s.hash})
		} else if !s.repeatsTheEdge() {
			e.marginHash += s.hash
		}
	}
	return nil
}

// strip describes the lines that run along an edge: the last few that both images have, and those of one alone.
type strip struct {
	shared, own []stripLine
	length      int
	hash        uint64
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
			s.hash = kernel.Mix(s.hash, kernel.Hash(row[area.X:]))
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
