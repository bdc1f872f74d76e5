package playwright

import (
	"path"
	"strings"

	"stepglass/core/render/text"
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/pattern"
	"stepglass/core/steps/step"
)

// stemOf is a name without its extension.
func stemOf(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// withoutNumber gives "cart" for "cart-2".
func withoutNumber(name string) string {
	return strings.TrimSuffix(strings.TrimRight(name, "0123456789"), "-")
}

// nameOf takes from a baseline's file name the project and platform that Playwright adds by default.
func (r *reader) nameOf(baseline string) string {
	extension := path.Ext(baseline)
	stem := stemOf(path.Base(baseline))
	for _, platform := range []string{"-linux", "-darwin", "-win32"} {
		stem = strings.TrimSuffix(stem, platform)
	}
	return strings.TrimSuffix(stem, pattern.ProjectSuffix(r.Attempt.Test.Project)) + extension
}

// spelling is the snapshot's name in an assertion's title, where Playwright gives one.
func (r *reader) spelling(at int) string {
	if at < 0 {
		return ""
	}
	name := step.SnapshotName(r.steps[at].Title)
	if !strings.HasPrefix(r.steps[at].Title, "expect.") {
		return name
	}
	// Old versions title a name's second use "a.png-1", and put in the name that they made up for an unnamed one.
	if first := withoutNumber(name); disk.IsImageName(first) {
		name = first
	}
	if r.isNumberedAfterTest(name) {
		return ""
	}
	return name
}

// Playwright shortens a long title in a path, but keeps at least this many of its first letters.
const keptTitleLetters = 16

func (r *reader) titleInPaths() string {
	title := []rune(text.Alphanumeric(strings.Join(r.Attempt.Test.Titles, "")))
	return string(title[:min(len(title), keptTitleLetters)])
}

// isNumberedAfterTest reports whether a name has the form that Playwright gives an unnamed snapshot: "<titles>-2.png".
func (r *reader) isNumberedAfterTest(name string) bool {
	stem := stemOf(name)
	unnumbered := strings.TrimRight(stem, "0123456789")
	return unnumbered != stem && strings.HasSuffix(unnumbered, "-") && strings.HasPrefix(text.Alphanumeric(stem), r.titleInPaths())
}

// isUnnamed looks at the baseline, since an attachment's name is also numbered on a name's second use.
func (r *reader) isUnnamed(s *sighting) bool {
	return r.spelling(s.step) == "" && r.isNumberedAfterTest(s.Name) &&
		(s.Baseline == "" || len(s.Name) > 50 || strings.Contains(s.Baseline, stemOf(s.Name)))
}
