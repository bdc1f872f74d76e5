package playwright

import (
	"path"
	"slices"
	"strings"

	"stepglass/core/image/raster"
	"stepglass/core/render/text"
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/observe"
	"stepglass/core/snapshot/pattern"
)

func (r *reader) project() *observe.Project {
	if at := slices.IndexFunc(r.Projects, func(p observe.Project) bool { return p.Name == r.Attempt.Test.Project }); at >= 0 {
		return &r.Projects[at]
	}
	return &observe.Project{Name: r.Attempt.Test.Project}
}

func (r *reader) isDamaged(baseline string) bool {
	file := disk.Join(r.Package, baseline)
	return r.disk.File(file).SHA256 != "" && raster.Check("", r.disk.Content(file)) != nil
}

// baselinesNearby lists the images that this test could be comparing with, and that are wanted.
func (r *reader) baselinesNearby(wanted func(string) bool) (baselines []string) {
	if r.nearby == nil {
		r.nearby = r.listNearby()
	}
	for _, baseline := range r.nearby {
		if wanted(baseline) {
			baselines = append(baselines, baseline)
		}
	}
	return baselines
}

func (r *reader) listNearby() (baselines []string) {
	project := r.project()
	patterns := project.Patterns
	if len(patterns) == 0 && r.Origin.SnapshotFolder != "" {
		patterns = []string{r.inPackage(r.Origin.SnapshotFolder) + "/{arg}{-projectName}{-platform}{ext}"}
	}
	for _, each := range patterns {
		glob := pattern.Expand(each, pattern.Place{Project: project, Platform: r.Attempt.Platform, SpecFile: r.Attempt.Test.SpecFile()})
		folder := glob.Folder()
		for _, file := range r.disk.Folder(disk.Join(r.Package, folder)) {
			if file = path.Join(folder, file); disk.IsImageName(file) && glob.Matches(file) {
				baselines = append(baselines, file)
			}
		}
	}
	slices.Sort(baselines)
	return slices.Compact(baselines)
}

// searchBaselines finds a baseline by its bytes. Old versions attach only a copy of it,
// and so does a blob report that was made without this reporter.
func (r *reader) searchBaselines() {
	for i := range r.sightings {
		s := &r.sightings[i]
		known := s.source.Expected
		if s.Result == observe.Missing {
			known = s.source.Actual
		}
		if s.Baseline != "" || known == nil || r.Attachments[*known].SHA256 == "" {
			continue
		}
		isAlike := func(baseline string) bool {
			return r.disk.File(disk.Join(r.Package, baseline)).SHA256 == r.Attachments[*known].SHA256
		}
		names := r.possibleNames(s)
		fitting := r.baselinesNearby(func(baseline string) bool { return names[text.Alphanumeric(r.nameOf(baseline))] && isAlike(baseline) })
		// A long name is shortened in its attachment. Only then must every file be hashed.
		if len(fitting) == 0 && r.disk.Needs() == nil {
			fitting = r.baselinesNearby(isAlike)
		}
		if len(fitting) == 1 {
			s.Baseline = fitting[0]
		} else if s.step >= 0 && !r.isNumberedAfterTest(s.Name) {
			s.Baseline = r.baselineOfEarlierTry(i)
		}
	}
}

func (r *reader) baselineOfEarlierTry(at int) string {
	for _, earlier := range r.sightings[:at] {
		if earlier.step >= 0 && r.assertions[earlier.step] == r.assertions[r.sightings[at].step] && !r.isUnnamed(&earlier) {
			stem := stemOf(earlier.Name)
			if strings.HasPrefix(r.sightings[at].Name, stem+"-") {
				return earlier.Baseline
			}
		}
	}
	return ""
}

// possibleNames has only their letters and digits. In its attachment, a name that is used twice is numbered,
// so "cart-1.png" can be either baseline unless the assertion's title tells.
func (r *reader) possibleNames(s *sighting) map[string]bool {
	names := []string{s.Name}
	stem := stemOf(s.Name)
	if first := withoutNumber(stem); first != stem && r.usesName(first+path.Ext(s.Name)) {
		names = append(names, first+path.Ext(s.Name))
	}
	if spelt := r.spelling(s.step); spelt != "" {
		names = []string{spelt}
	}
	possible := map[string]bool{}
	for _, name := range names {
		possible[text.Alphanumeric(path.Base(disk.Slashed(name)))] = true
	}
	return possible
}

// usesName reports whether the attempt may have used a name before: an assertion that passes can leave no trace of it.
func (r *reader) usesName(name string) bool {
	return len(r.Attempt.Passes) > 0 || slices.ContainsFunc(r.sightings, func(s sighting) bool { return s.Name == name })
}
