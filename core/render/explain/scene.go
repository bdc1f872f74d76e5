package explain

import (
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
	"stepglass/core/render/picture"
)

// Scene is what to draw, given that something is marked. The first image is captioned before.
// It shows the first of the causes with these keys that has a region, or else the change that is most worth a look.
func (s *Study) Scene(before string, causeKeys ...string) picture.Scene {
	scene := picture.Scene{Diff: s.diff, Focus: *s.Marks.Box, Captions: [3]string{before, "actual", "diff"}}
	if s.Change == nil || s.diff.Size() != s.expected.Size().Cover(s.actual.Size()) {
		return scene
	}
	scene.Expected, scene.Actual = s.expected, s.actual
	switch focus := s.focus(causeKeys); {
	case len(s.Change.Shifts) > 0 && len(s.Change.Regions) > 0 && focus.Width < s.actual.Size().Width:
		// Playwright's diff is red all over below a shift, so show what is left once the rows are aligned.
		scene.Expected = s.Change.Layout.Image(s.expected, nil)
		scene.Diff, scene.Captions[2] = pixeldiff.DiffImage(scene.Expected, s.actual, s.threshold), "aligned"
		scene.Focus = focus
	case len(s.Change.Shifts) > 0 || !focus.Intersect(scene.Focus).Empty():
		scene.Focus = focus.Within(s.diff.Size())
	}
	return scene
}

func (s *Study) focus(causeKeys []string) raster.Box {
	for _, key := range causeKeys {
		for _, c := range s.Causes {
			if c.Key == key && len(c.Regions) > 0 {
				return c.Regions[0]
			}
		}
	}
	return s.Change.Focus
}
