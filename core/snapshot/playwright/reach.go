package playwright

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"stepglass/core/render/text"
	"stepglass/core/snapshot/observe"
	"stepglass/core/snapshot/pattern"
)

// reachOf reads from the project's patterns who else could use a baseline, or else from the words in its path.
func (r *reader) reachOf(s *sighting) observe.Reach {
	project, test := r.project(), &r.Attempt.Test
	stem := stemOf(path.Base(s.Name))
	specName := stemOf(path.Base(test.SpecFile()))
	words := text.Alphanumeric(s.Baseline)
	holds := func(word string) bool { return word != "" && strings.Contains(words, text.Alphanumeric(word)) }
	// Where screenshots and other snapshots have different patterns, only the one that this baseline fits counts.
	fitting := slices.IndexFunc(project.Patterns, func(each string) bool {
		return pattern.Expand(each, pattern.Place{Project: project, SpecFile: test.SpecFile()}).Matches(s.Baseline)
	})

	reach := observe.Reach{Name: r.spelling(s.step), Platforms: !holds(cmp.Or(r.Attempt.Platform, "linux"))}
	if fitting >= 0 {
		own := project.Patterns[fitting]
		reach.Tests, reach.Files = !pattern.Uses(own, "testName"), !pattern.Uses(own, "testFile")
	} else {
		besideName := strings.Replace(strings.Replace(words, text.Alphanumeric(specName), "", 1), text.Alphanumeric(stem), "", 1)
		reach.Tests, reach.Files = !strings.Contains(besideName, r.titleInPaths()), !holds(specName)
	}
	reach.Tests = reach.Tests && !r.isUnnamed(s)
	for i := range r.Projects {
		other := &r.Projects[i]
		// A test can also put its project's name into the snapshot's.
		if other == project || project.Name != "" && strings.Contains(text.Alphanumeric(stem), text.Alphanumeric(project.Name)) {
			continue
		}
		shares := project.Name != "" && !holds(project.Name)
		if fitting >= 0 {
			own := pattern.Expand(project.Patterns[fitting], pattern.Place{Project: project, SpecFile: test.SpecFile()})
			shares = slices.ContainsFunc(other.Patterns, func(each string) bool {
				return pattern.Expand(each, pattern.Place{Project: other, SpecFile: test.SpecFile()}) == own
			})
		}
		if shares {
			reach.Projects = append(reach.Projects, other.Name)
		}
	}
	return reach
}
