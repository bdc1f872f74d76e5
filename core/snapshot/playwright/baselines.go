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
	"stepglass/core/steps/step"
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

// baselinesNearby lists the images that this test could be comparing with.
func (r *reader) baselinesNearby() (baselines []string) {
	project := r.project()
	patterns := project.Patterns
	if len(patterns) == 0 && r.Origin.SnapshotFolder != "" {
		patterns = []string{r.inPackage(r.Origin.SnapshotFolder) + "/{arg}{-projectName}{-platform}{ext}"}
	}
	for _, each := range patterns {
		glob := pattern.Expand(each, pattern.Place{Project: project, Platform: r.Attempt.Platform, SpecFile: r.Attempt.Test.SpecFile()})
		for _, file := range r.disk.Folder(disk.Join(r.Package, glob.Folder())) {
			if file = path.Join(glob.Folder(), file); disk.IsImageName(file) && glob.Matches(file) && !slices.Contains(baselines, file) {
				baselines = append(baselines, file)
			}
		}
	}
	return baselines
}

// nameOf takes from a baseline's file name the project and platform that Playwright adds by default.
func (r *reader) nameOf(baseline string) string {
	extension := path.Ext(baseline)
	stem := strings.TrimSuffix(path.Base(baseline), extension)
	for _, platform := range []string{"-linux", "-darwin", "-win32"} {
		stem = strings.TrimSuffix(stem, platform)
	}
	return strings.TrimSuffix(stem, string(pattern.Expand("{-projectName}", pattern.Place{Project: r.project()}))) + extension
}

// searchBaselines finds a baseline by its bytes. Old versions attach only a copy of it,
// and so does a blob report that was made without this reporter.
func (r *reader) searchBaselines() {
	for i := range r.sightings {
		s := &r.sightings[i]
		known := s.Source.Expected
		if s.Result == observe.Missing {
			known = s.Source.Actual
		}
		if s.Baseline != "" || known == nil || r.Attachments[*known].SHA256 == "" {
			continue
		}
		alike := slices.DeleteFunc(r.baselinesNearby(), func(baseline string) bool {
			return r.disk.File(disk.Join(r.Package, baseline)).SHA256 != r.Attachments[*known].SHA256
		})
		if fitting := r.bestNamed(s, alike); len(fitting) == 1 {
			s.Baseline = fitting[0]
		}
	}
}

// bestNamed narrows equal files down by name. In its attachment, a name that is used twice is numbered, and a long one is
// shortened, so "cart-1.png" can be either baseline unless the assertion's title tells.
func (r *reader) bestNamed(s *sighting, alike []string) []string {
	names := []string{s.Name}
	stem := strings.TrimSuffix(s.Name, path.Ext(s.Name))
	if first := strings.TrimSuffix(strings.TrimRight(stem, "0123456789"), "-"); first != stem && r.usesName(first+path.Ext(s.Name)) {
		names = append(names, first+path.Ext(s.Name))
	}
	if spelt := r.spelling(s.step); spelt != "" {
		names = []string{spelt}
	}
	named := slices.DeleteFunc(slices.Clone(alike), func(baseline string) bool {
		return !slices.ContainsFunc(names, func(name string) bool {
			return text.Alphanumeric(path.Base(disk.Slashed(name))) == text.Alphanumeric(r.nameOf(baseline))
		})
	})
	if len(named) > 0 {
		return named
	}
	return alike
}

// usesName reports whether the attempt may have used a name before: an assertion that passes can leave no trace of it.
func (r *reader) usesName(name string) bool {
	return len(r.Attempt.Passes) > 0 || slices.ContainsFunc(r.sightings, func(s sighting) bool { return s.Name == name })
}

// spelling is the snapshot's name in an assertion's title, where Playwright gives one.
func (r *reader) spelling(at int) string {
	if at < 0 {
		return ""
	}
	return step.SnapshotName(r.steps[at].Title)
}
