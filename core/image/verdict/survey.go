package verdict

import (
	"slices"

	"stepglass/core/image/kernel"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
)

const (
	// A channel this close is rounding. Across a flat area only one step is, since a fill has one exact colour.
	roundingGap = 2
	// Runs are measured this far at a time, so that a long run in one image cannot be measured again and again.
	maxRun = 256
)

// survey visits every changed pixel of two aligned images once.
type survey struct {
	*raster.Slider
	grid
	threshold   pixeldiff.Threshold
	recolouring recolouring
	// rounded spans the pixels that differ by rounding alone.
	rounded raster.Box
	// faintPixels counts flat pixels that changed by less than the threshold, most of them by faintColours.
	faintPixels, faintVotes int
	faintColours            colourPair
}

func surveyRows(expected, actual raster.Image, changedRows []bool, threshold pixeldiff.Threshold) (*survey, error) {
	frame := raster.Size{Width: min(expected.Size().Width, actual.Size().Width), Height: min(expected.Size().Height, actual.Size().Height)}
	s := &survey{grid: grid{frame: frame}, threshold: threshold}
	first := slices.Index(changedRows, true)
	if first < 0 {
		return s, nil
	}
	for !changedRows[len(changedRows)-1] {
		changedRows = changedRows[:len(changedRows)-1]
	}
	s.Slider, s.grid = raster.NewSlider(expected, actual, frame, first), newGrid(frame)
	columns := make([]int32, frame.Width)
	for _, changed := range changedRows[first:] {
		if err := s.Step(); err != nil {
			return nil, err
		}
		if !changed {
			continue
		}
		s.startRow(s.Y)
		differing := kernel.Differing(s.A[raster.Reach], s.B[raster.Reach], 0, columns)
		for i := 0; i < len(differing); {
			i += s.visit(int(differing[i]))
		}
	}
	return s, nil
}

// visit takes in the pixel at x and any flat run that it starts, and gives their number.
func (s *survey) visit(x int) (run int) {
	colours := colourPair{visible(s.A[raster.Reach][x]), visible(s.B[raster.Reach][x])}
	gap := kernel.Distance(colours.from, colours.to)
	flat := isFlat(&s.A, x) && isFlat(&s.B, x)
	if run = 1; flat {
		run = flatRun(&s.B, x, flatRun(&s.A, x, maxRun))
	}
	if gap == 0 {
		return run
	}
	if flat && !s.exceeds(colours) {
		s.noteFaint(colours, run)
	}
	if gap == 1 || gap <= roundingGap && !flat {
		s.rounded = s.rounded.Union(raster.Box{X: x, Y: s.Y, Width: run, Height: 1})
		return run
	}
	s.recolouring.add(s.Slider, x, colours, run)
	for end := x + run; x < end; {
		c, count := s.add(x, end, colours)
		if flat {
			c.real, c.marked = true, true
		} else if !c.real || !c.marked {
			moved, slight := judgeEdge(&s.A, &s.B, x)
			c.real, c.marked = c.real || !moved, c.marked || !slight
		}
		c.strong = c.strong || s.exceeds(colours)
		x += count
	}
	return run
}

func (s *survey) exceeds(colours colourPair) bool {
	return s.threshold.Exceeded(colours.from|kernel.Opaque, colours.to|kernel.Opaque)
}

// visible keeps a pixel's alpha but drops the colour that the alpha hides.
func visible(pixel uint32) uint32 {
	if pixel >= kernel.Opaque {
		return pixel
	}
	return pixeldiff.OnWhite(pixel)&^kernel.Opaque | pixel&kernel.Opaque
}

func isFlat(w *raster.Window, x int) bool {
	above, row, below := w[raster.Reach-1], w[raster.Reach], w[raster.Reach+1]
	return x > 0 && x+1 < len(row) && above != nil && below != nil &&
		(row[x]^row[x-1])|(row[x]^row[x+1])|(row[x]^above[x])|(row[x]^below[x]) == 0
}

func flatRun(w *raster.Window, x, limit int) int {
	row := w[raster.Reach]
	for _, other := range [...][]uint32{row[x+1:], w[raster.Reach-1][x:], w[raster.Reach+1][x:]} {
		limit = kernel.CommonPrefix(raster.Bytes(row[x:min(len(row), x+limit)]), raster.Bytes(other)) / 4
	}
	return limit
}

// noteFaint keeps the majority's colours by Boyer and Moore's vote.
func (s *survey) noteFaint(colours colourPair, run int) {
	s.faintPixels += run
	if colours == s.faintColours {
		s.faintVotes += run
	} else if s.faintVotes -= run; s.faintVotes < 0 {
		s.faintColours, s.faintVotes = colours, -s.faintVotes
	}
}

func (s *survey) pixels() int { return s.frame.Width * s.frame.Height }

// tinted reports a faint change large enough to mention: a twentieth of the image, or a banner's worth.
func (s *survey) tinted() bool { return s.faintPixels > min(s.pixels()/20, 40_000) }
