// Package observe is what a test runner reports of its image comparisons, in words that any runner can use.
package observe

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"stepglass/core/image/pixeldiff"
	"stepglass/core/render/text"
)

// Title is such as "[firefox] › cart.spec.ts:12 › total", on one printable line.
func (t *Test) Title() string {
	parts := append([]string{t.File + ":" + strconv.Itoa(t.Line)}, t.Titles...)
	if t.Project != "" {
		parts = slices.Insert(parts, 0, "["+t.Project+"]")
	}
	return text.Printable(strings.Join(parts, " › "))
}

// SpecFile is the file that the runner loaded.
func (t *Test) SpecFile() string { return cmp.Or(t.Spec, t.File) }

// Source is equal for one test in every project, repeat and run, which an id is not.
func (t *Test) Source() string {
	return t.SpecFile() + "\x00" + cmp.Or(t.Key, strings.Join(t.Titles, "\x00"))
}

// Compare orders tests as they stand in their files.
func (t *Test) Compare(other *Test) int {
	return cmp.Or(cmp.Compare(t.File, other.File), cmp.Compare(t.Line, other.Line), slices.Compare(t.Titles, other.Titles),
		cmp.Compare(t.Project, other.Project))
}

// ThresholdOf is the threshold that was in force, or the default for one that is unknown or out of range.
func ThresholdOf(given *float64) pixeldiff.Threshold {
	threshold, err := pixeldiff.Options{Threshold: given}.Resolve()
	if err != nil {
		return pixeldiff.NewThreshold(pixeldiff.DefaultThreshold)
	}
	return threshold
}
