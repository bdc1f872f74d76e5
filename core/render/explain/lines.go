package explain

import (
	"cmp"
	"fmt"
	"slices"

	"stepglass/core/cause"
	"stepglass/core/image/raster"
	"stepglass/core/image/verdict"
	"stepglass/core/render/term"
	"stepglass/core/render/text"
)

const maxCauseLines = 5

// Write puts the counts on the page, and under them what changed, as far as that is known.
func (s *Study) Write(page *term.Page) {
	page.Phrases(term.Plain, s.counts())
	if s.Change == nil {
		return
	}
	judged := s.Change.Verdict
	if len(s.Causes) == 0 || len(s.Causes) == 1 && isFromPixels(s.Causes[0]) && s.Causes[0].Element == "" {
		page.Phrases(term.Yellow, judged.Text)
		return
	}
	// Causes from page maps do not say when the pixels show a change to be harmless.
	if judged.Kind != verdict.Content && judged.Kind != verdict.Color && !slices.ContainsFunc(s.Causes, isFromPixels) {
		page.Phrases(term.Yellow, judged.Text)
	}
	listed := s.Causes
	if len(listed) > maxCauseLines {
		listed = listed[:maxCauseLines-1]
	}
	for _, c := range listed {
		page.Phrases(term.Yellow, c.Text)
	}
	if more := len(s.Causes) - len(listed); more > 0 {
		page.Line(term.Yellow, "and "+text.Count(more, "more cause"))
	}
}

func isFromPixels(c cause.Cause) bool {
	return slices.Contains([]cause.Kind{cause.Color, cause.Shift, cause.Size, cause.Noise, cause.Pixels}, c.Kind)
}

func (s *Study) counts() string {
	line := withCommas(s.Marks.Different) + " px different"
	box := *cmp.Or(s.Marks.Box, &raster.Box{})
	switch {
	case s.resized():
		line = fmt.Sprintf("size differs · expected %v, got %v · %s", s.expected.Size(), s.actual.Size(), line)
	case s.Marks.Different == 0 && s.Change != nil && s.Change.Verdict.Kind != verdict.Identical:
		line = "changed within the threshold"
		for _, region := range s.Change.Regions {
			box = box.Union(region)
		}
	}
	if s.Marks.AntiAliased > 0 {
		line += " · +" + withCommas(s.Marks.AntiAliased) + " anti-aliased"
	}
	if !box.Empty() {
		line += fmt.Sprintf(" · %d×%d at %d,%d", box.Width, box.Height, box.X, box.Y)
	}
	return line
}

func withCommas(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", withCommas(n/1000), n%1000)
}
