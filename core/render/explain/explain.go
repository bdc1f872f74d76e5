// Package explain puts counts, verdict and picture together, for two images or for a failed snapshot.
package explain

import (
	"stepglass/core/cause"
	"stepglass/core/cause/find"
	"stepglass/core/image/held"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
	"stepglass/core/image/verdict"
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
	expected.Image, actual.Image = held.Pair(expected.Image, actual.Image)
	marks, err := pixeldiff.Compare(expected.Image, actual.Image, threshold)
	if err != nil {
		return nil, err
	}
	s := &Study{Marks: marks, diff: pixeldiff.DiffImage(expected.Image, actual.Image, threshold)}
	return s, s.Judge(expected, actual, threshold)
}

// Judge adds the verdict and the causes. The counts stay as they are.
func (s *Study) Judge(expected, actual cause.Screenshot, threshold pixeldiff.Threshold) error {
	expected.Image, actual.Image = held.Pair(expected.Image, actual.Image)
	change, err := verdict.Explain(expected.Image, actual.Image, threshold)
	if err == nil {
		s.Findings, err = find.Causes(expected, actual, change)
	}
	if err == nil {
		s.Change, s.expected, s.actual, s.threshold = &change, expected.Image, actual.Image, threshold
	}
	return err
}

// Fails reports whether Playwright would fail the two images.
func (s *Study) Fails() bool { return s.Marks.Different > 0 || s.resized() }

// resized reports whether the two images were read and differ in size.
func (s *Study) resized() bool { return s.Change != nil && s.expected.Size() != s.actual.Size() }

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
	answer := Explanation{Marks: s.Marks, Change: *s.Change, Findings: s.Findings, Fails: s.Fails()}
	if request.Terminal != nil {
		page := term.NewPage(*request.Terminal, 0)
		s.Write(page)
		for _, note := range s.MapNotes {
			page.Phrases(term.Dim, note)
		}
		if len(s.Causes) > 0 {
			err = page.Picture(s.Scene("expected", ""))
		}
		answer.Text = page.String()
	}
	if err != nil || !request.DiffImage {
		return answer, nil, err
	}
	png, err := raster.EncodePNG(s.diff)
	return answer, png, err
}
