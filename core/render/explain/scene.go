package explain

import (
	"cmp"
	"slices"

	"stepglass/core/image/align"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
	"stepglass/core/render/picture"
)

// Scene is what to draw. The first image is captioned before.
// It shows the first region of the cause with that key, if there is one, or else the change that is most worth a look.
func (s *Study) Scene(before, causeKey string) picture.Scene {
	scene := picture.Scene{Diff: s.diff, Captions: [3]string{before, "actual", "diff"}}
	scene.Focus = *cmp.Or(s.Marks.Box, &raster.Box{Width: s.diff.Size().Width, Height: s.diff.Size().Height})
	if s.Change == nil || s.diff.Size() != s.expected.Size().Cover(s.actual.Size()) {
		return scene
	}
	scene.Expected, scene.Actual = s.expected, s.actual
	focus, chosen := s.regionOf(causeKey)
	if !chosen {
		focus = s.Change.Focus
	}
	if s.isLeftAfterShifts(focus) {
		// Playwright's diff is red all over below a shift, so show what is left once the rows are aligned.
		// Slides are left out, since they could stretch a word that is captioned as expected.
		scene.Expected = align.Layout{Lanes: s.Change.Layout.Lanes}.Image(s.expected, nil)
		scene.Diff, scene.Captions[2] = pixeldiff.DiffImage(scene.Expected, s.actual, s.threshold), "aligned"
	}
	// Unless it was asked for, a change below the threshold gives way to the one that failed the test.
	if !focus.Empty() && (chosen || s.Change.Layout.Moves() || !focus.Intersect(scene.Focus).Empty()) {
		scene.Focus = focus.Within(scene.Diff.Size())
	}
	return scene
}

func (s *Study) regionOf(causeKey string) (region raster.Box, found bool) {
	for _, c := range s.Causes {
		if c.Key == causeKey && len(c.Regions) > 0 {
			return c.Regions[0], true
		}
	}
	return raster.Box{}, false
}

func (s *Study) isLeftAfterShifts(box raster.Box) bool {
	isBand := box.Width >= s.Change.Layout.Lanes[0].Width &&
		slices.ContainsFunc(s.Change.Shifts, func(shift align.Shift) bool { return box.Height == max(1, shift.Rows) })
	return len(s.Change.Shifts) > 0 && !isBand &&
		slices.ContainsFunc(s.Change.Regions, func(region raster.Box) bool { return !region.Intersect(box).Empty() })
}
