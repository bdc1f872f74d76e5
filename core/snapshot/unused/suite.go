package unused

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/observe"
	"stepglass/core/snapshot/pattern"
	"stepglass/core/snapshot/record"
)

// suite is one package's whole run on one system.
type suite struct {
	home, platform, anySpec string
	projects                []observe.Project
	// last has each test's last attempt, and attempts all of them.
	last     map[string]*observe.Attempt
	attempts []*observe.Attempt
	// comparing has the projects in which some test was seen to ask for a baseline.
	comparing map[string]bool
	used      []string
	// specs has the hash of each spec as it ran.
	specs map[string]string
}

func newSuite(runs []*record.Run) *suite {
	s := &suite{platform: runs[0].Platform, projects: runs[0].Projects, last: map[string]*observe.Attempt{}, comparing: map[string]bool{}, specs: map[string]string{}}
	for _, run := range runs {
		maps.Copy(s.specs, run.Specs)
		for i := range run.Attempts {
			a := &run.Attempts[i]
			s.attempts, s.last[a.Test.ID], s.anySpec = append(s.attempts, a), a, cmp.Or(s.anySpec, a.Test.SpecFile())
			s.comparing[a.Test.Project] = s.comparing[a.Test.Project] || len(a.Passes)+len(a.Touched) > 0
		}
	}
	return s
}

func (s *suite) globs(place pattern.Place) (globs []pattern.Glob) {
	for _, each := range place.Project.Patterns {
		globs = append(globs, pattern.Glob(disk.Join(s.home, string(pattern.Expand(each, place)))))
	}
	return globs
}

// noteUse marks the baselines that tests used.
func (s *suite) noteUse(used map[string]bool) {
	for _, a := range s.attempts {
		baselines := slices.Clone(a.Touched)
		for _, pass := range a.Passes {
			baselines = append(baselines, pass.Baseline)
		}
		for _, baseline := range baselines {
			if file := disk.Join(s.home, baseline); !used[strings.ToLower(file)] {
				used[strings.ToLower(file)], s.used = true, append(s.used, file)
			}
		}
	}
}

// shelterDoubts shelters all that a test could use of which the run does not tell everything.
func (s *suite) shelterDoubts(spared shelter, repository string, files *disk.Disk) {
	ranAnywhere := map[string]bool{}
	for _, a := range s.last {
		ranAnywhere[a.Test.SpecFile()] = true
	}
	for i := range s.projects {
		project := &s.projects[i]
		place := pattern.Place{Project: project, Platform: s.platform}
		ran := map[string]bool{}
		for _, a := range s.last {
			place.SpecFile = a.Test.SpecFile()
			if a.Test.Project == project.Name {
				ran[place.SpecFile] = true
				if !a.Observed || a.SkippedPart || a.Ending != observe.Passed && !a.RanToEnd || s.wasEdited(place.SpecFile, files) {
					spared.add(s.globs(place))
				}
			}
		}
		place.SpecFile = ""
		if len(ran) == 0 {
			spared.add(s.globs(place))
			continue
		}
		// A file that is here and did not run may belong to another config. Without its name in the pattern, it must look like a spec.
		perFile := !slices.ContainsFunc(project.Patterns, func(each string) bool { return !pattern.Uses(each, "testFile") })
		testDir := disk.Join(s.home, project.TestDir)
		searched := s.sharersFolder(testDir, s.globs(place), repository)
		for _, file := range files.Folder(searched) {
			if !isSource(file) {
				continue
			}
			place.SpecFile, place.AnyFolder = disk.Relative(s.home, disk.Join(searched, file)), !disk.IsInside(testDir, disk.Join(searched, file))
			looksLikeSpec := strings.Contains(file, ".spec.") || strings.Contains(file, ".test.")
			if perFile && !ran[place.SpecFile] || looksLikeSpec && !ranAnywhere[place.SpecFile] {
				spared.add(s.globs(place))
			}
		}
	}
}

func (s *suite) wasEdited(spec string, files *disk.Disk) bool {
	hash, known := s.specs[spec]
	return known && disk.StaysInside(spec) && files.File(disk.Join(s.home, spec)).SHA256 != hash
}

// sharersFolder is the narrowest of the tests' folder, the package and the repository that holds the baselines.
// Any spec in it could keep its own there.
func (s *suite) sharersFolder(testDir string, globs []pattern.Glob, repository string) string {
	for _, folder := range []string{testDir, s.home} {
		if !slices.ContainsFunc(globs, func(glob pattern.Glob) bool { return !disk.IsInside(folder, glob.Folder()) }) {
			return folder
		}
	}
	return repository
}

// candidates are the images that have the form of this run's baselines, in folders that hold nothing else of the user's.
func (s *suite) candidates(repository string, files *disk.Disk) (found []string) {
	for i := range s.projects {
		project := &s.projects[i]
		if !s.comparing[project.Name] {
			continue
		}
		for _, glob := range s.globs(pattern.Place{Project: project, Platform: s.platform}) {
			root := glob.Folder()
			if !disk.IsInside(repository, root) {
				continue
			}
			listed := files.Folder(root)
			// With a pattern such as {testDir}/{arg}{ext}, any image among the sources would pass for a baseline.
			if !glob.NamesFolder() && slices.ContainsFunc(listed, isSource) {
				continue
			}
			for _, file := range listed {
				if file = disk.Join(root, file); disk.IsImageName(file) && glob.Matches(file) && !s.isOtherPlatforms(file) {
					found = append(found, file)
				}
			}
		}
	}
	return found
}

// isOtherPlatforms catches a system's name that a test put into a snapshot's own.
func (s *suite) isOtherPlatforms(file string) bool {
	words := strings.FieldsFunc(strings.ToLower(disk.Relative(s.home, file)), func(r rune) bool { return strings.ContainsRune("/-_. ", r) })
	return slices.ContainsFunc([]string{"linux", "darwin", "win32"}, func(name string) bool { return name != s.platform && slices.Contains(words, name) })
}

func isSource(file string) bool {
	return slices.Contains([]string{".js", ".ts", ".mjs", ".mts", ".cjs", ".cts", ".jsx", ".tsx", ".feature"}, path.Ext(file))
}
