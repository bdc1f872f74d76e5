// Package explain puts counts, verdict and picture together, for two images or for a failed snapshot.
package explain

import (
	"fmt"

	"stepglass/core/cause"
	"stepglass/core/cause/find"
	"stepglass/core/image/align"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
	"stepglass/core/image/verdict"
	"stepglass/core/render/picture"
	"stepglass/core/render/term"
)

// Study is what could be learnt from the images at hand.
type Study struct {
	Marks pixeldiff.Marks
	// Change is nil when there is only a diff.
	Change *verdict.Change
	cause.Findings

	expected, actual, diff raster.Image
	threshold              pixeldiff.Threshold
}

// FromDiff counts the marks in Playwright's diff.
func FromDiff(diff raster.Image) (*Study, error) {
	marks, err := pixeldiff.Scan(diff)
	return &Study{Marks: marks, diff: diff}, err
}

// FromPair makes its own diff.
func FromPair(expected, actual cause.Screenshot, threshold pixeldiff.Threshold) (*Study, error) {
	marks, err := pixeldiff.Compare(expected.Image, actual.Image, threshold)
	if err != nil {
		return nil, err
	}
	s := &Study{Marks: marks, diff: pixeldiff.DiffImage(expected.Image, actual.Image, threshold)}
	return s, s.Judge(expected, actual, threshold)
}

// Judge adds the verdict and the causes. The counts stay as they are.
func (s *Study) Judge(expected, actual cause.Screenshot, threshold pixeldiff.Threshold) error {
	change, err := verdict.Explain(expected.Image, actual.Image, threshold)
	if err == nil {
		s.Findings, err = find.Causes(expected, actual, change, threshold)
	}
	if err == nil {
		s.Change, s.expected, s.actual, s.threshold = &change, expected.Image, actual.Image, threshold
	}
	return err
}

// Resized reports whether the two images were read and differ in size.
func (s *Study) Resized() bool { return s.Change != nil && s.expected.Size() != s.actual.Size() }

// Summary is the line of counts.
func (s *Study) Summary() string {
	line := fmt.Sprintf("%d px different", s.Marks.Different)
	if s.Resized() {
		line = fmt.Sprintf("size differs · expected %v, got %v · %s", s.expected.Size(), s.actual.Size(), line)
	}
	if s.Marks.AntiAliased > 0 {
		line += fmt.Sprintf(" · +%d anti-aliased", s.Marks.AntiAliased)
	}
	if box := s.Marks.Box; box != nil {
		line += fmt.Sprintf(" · %d×%d at %d,%d", box.Width, box.Height, box.X, box.Y)
	}
	return line
}

// Scene is what to draw, given that something is marked. The first image is captioned before.
func (s *Study) Scene(before string) picture.Scene {
	scene := picture.Scene{Diff: s.diff, Focus: *s.Marks.Box, Captions: [3]string{before, "actual", "diff"}}
	if s.Change == nil || s.diff.Size() != s.expected.Size().Cover(s.actual.Size()) {
		return scene
	}
	scene.Expected, scene.Actual = s.expected, s.actual
	switch focus := s.Change.Focus; {
	case len(s.Change.Shifts) > 0 && len(s.Change.Regions) > 0 && focus.Width < s.actual.Size().Width:
		// Playwright's diff is red all over below a shift, so show what is left once the rows are aligned.
		scene.Expected = align.Image(s.expected, s.Change.Shifts, s.actual.Size().Height)
		scene.Diff, scene.Captions[2] = pixeldiff.DiffImage(scene.Expected, s.actual, s.threshold), "aligned"
		scene.Focus = focus
	case len(s.Change.Shifts) > 0 || !focus.Intersect(scene.Focus).Empty():
		scene.Focus = focus.Within(s.diff.Size())
	}
	return scene
}

// Images answers a [Request]. The bytes are the diff image, if it was asked for.
func Images(request Request, expected, actual cause.Screenshot) (Explanation, []byte, error) {
	threshold, err := request.Resolve()
	if err != nil {
		return Explanation{}, nil, err
	}
	s, err := FromPair(expected, actual, threshold)
	if err != nil {
		return Explanation{}, nil, err
	}
	answer := Explanation{Marks: s.Marks, Change: *s.Change, Findings: s.Findings, Fails: s.Marks.Different > 0 || s.Resized()}
	if request.Terminal != nil {
		page := term.NewPage(*request.Terminal, 0)
		page.Phrases(term.Plain, s.Summary())
		page.Phrases(term.Yellow, s.Change.Verdict.Text)
		if s.Marks.Box != nil {
			err = page.Picture(s.Scene("expected"))
		}
		answer.Text = page.String()
	}
	if err != nil || !request.DiffImage {
		return answer, nil, err
	}
	png, err := raster.EncodePNG(s.diff)
	return answer, png, err
}
