package verdict

import (
	"slices"

	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
)

// survey puts every changed pixel down to rounding, to a recolouring, or to neither.
type survey struct {
	palette   *palette
	threshold pixeldiff.Threshold
	weights   placeWeights

	rounded     raster.Box
	recoloured  grid[recolouredSum]
	solidPixels [maxRecolourings]int
	unexplained grid[unexplainedSum]
}

func (e *evidence) surveyPixels(aligned alignment, threshold pixeldiff.Threshold) error {
	if !slices.Contains(aligned.rows, true) {
		return nil
	}
	size := aligned.size()
	chosen := choosePalette(aligned.census, size.Width*size.Height)
	if chosen.mayBeMovedLines() {
		s, err := runSurvey(aligned.changedPixels, &palette{}, threshold)
		if err != nil {
			return err
		}
		if changed, noise := s.regions(); len(changed) == 0 {
			e.rounded, e.noise = s.rounded, noise
			return nil
		}
	}
	s, err := runSurvey(aligned.changedPixels, chosen, threshold)
	if err != nil {
		return err
	}
	if doubtful := s.doubtfulRecolourings(); doubtful != 0 {
		if s, err = runSurvey(aligned.changedPixels, s.palette.without(doubtful), threshold); err != nil {
			return err
		}
	}
	e.rounded, e.recoloured = s.rounded, s.recolourings()
	e.regions, e.noise = s.regions()
	return identifyRegions(e.regions, aligned.changedPixels)
}

func runSurvey(pixels changedPixels, p *palette, threshold pixeldiff.Threshold) (*survey, error) {
	size := pixels.size()
	s := &survey{palette: p, threshold: threshold, weights: newPlaceWeights(size.Width), unexplained: newGrid[unexplainedSum](size)}
	if len(p.entries) > 0 {
		s.recoloured = newGrid[recolouredSum](size)
	}
	return s, pixels.eachRow(func(slider *raster.Slider, runs []run) int {
		s.weights.startRow(slider.Y)
		for i := range runs {
			if r := &runs[i]; r.isRounding() {
				s.rounded = s.rounded.Union(raster.Box{X: r.x, Y: slider.Y, Width: r.length, Height: 1})
			} else if len(p.entries) == 0 || !s.addRecoloured(r, slider.Y) {
				s.addUnexplained(r, slider)
			}
		}
		return 0
	})
}
