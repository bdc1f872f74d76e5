// Package unused finds the baselines that no test uses. They get deleted, so each needs proof, and doubt spares it.
package unused

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/observe"
	"stepglass/core/snapshot/outcome"
	"stepglass/core/snapshot/pattern"
	"stepglass/core/snapshot/record"
)

// Find needs a checkout. Its answer counts only if the disk has no needs afterwards.
func Find(results *outcome.Results, snapshots []outcome.Snapshot, files *disk.Disk) (report Report) {
	checkout := results.Checkout
	if len(results.Runs) == 0 {
		return Report{Refusal: "the results have no file for their run; run all the tests with the stepglass reporter"}
	}
	// Each system's shards make a run of their own.
	whole := map[string][]*record.Run{}
	for i := range results.Runs {
		run := &results.Runs[i]
		key := run.Package.Path + "\x00" + run.Platform
		whole[key] = append(whole[key], run)
	}
	var suites []*suite
	for _, key := range slices.Sorted(maps.Keys(whole)) {
		runs := whole[key]
		if report.Refusal = doubt(runs, checkout.Commit); report.Refusal != "" {
			return report
		}
		s := newSuite(runs)
		if s.home = checkout.Home(&runs[0].Package, s.anySpec, checkout.Package, files); s.home == "" && files.Needs() == nil {
			return Report{Refusal: "the package that the run tested is not in this checkout"}
		}
		suites = append(suites, s)
	}
	if files.Needs() != nil {
		return report
	}

	used, spared := map[string]bool{}, shelter{}
	for _, s := range suites {
		s.noteUse(used, spared, files)
	}
	for _, s := range suites {
		for _, file := range s.candidates(checkout.Repository, files) {
			if used[strings.ToLower(file)] {
				continue
			}
			used[strings.ToLower(file)] = true
			if spared.covers(file) {
				report.Spared++
			} else if found := files.File(file); found.SHA256 != "" && found.Path == file && disk.IsBaselineIn(checkout.Repository, file) {
				report.Baselines = append(report.Baselines, Baseline{Path: disk.Relative(checkout.WorkingDir, file), File: file})
			}
		}
	}
	report.spareLinkTargets(suites, files)
	if files.Needs() == nil {
		report.findRenames(results, snapshots, files)
	}
	return report
}

// spareLinkTargets keeps a file that a test reaches under another name, through a symbolic link.
func (r *Report) spareLinkTargets(suites []*suite, files *disk.Disk) {
	if len(r.Baselines) == 0 {
		return
	}
	reached := map[string]bool{}
	for _, s := range suites {
		for _, file := range s.used {
			reached[files.File(file).Path] = true
		}
	}
	r.Baselines = slices.DeleteFunc(r.Baselines, func(b Baseline) bool { return reached[b.File] })
}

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
}

func newSuite(runs []*record.Run) *suite {
	s := &suite{platform: runs[0].Platform, projects: runs[0].Projects, last: map[string]*observe.Attempt{}, comparing: map[string]bool{}}
	for _, run := range runs {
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

// noteUse marks the baselines that tests used, and shelters all that any other test could.
func (s *suite) noteUse(used map[string]bool, spared shelter, files *disk.Disk) {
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
	for i := range s.projects {
		project := &s.projects[i]
		place := pattern.Place{Project: project, Platform: s.platform}
		ran := map[string]bool{}
		for _, a := range s.last {
			if a.Test.Project != project.Name {
				continue
			}
			if place.SpecFile = a.Test.SpecFile(); !a.Observed || a.Ending != observe.Passed && !a.RanToEnd {
				spared.add(s.globs(place))
			}
			ran[place.SpecFile] = true
		}
		if place.SpecFile = ""; len(ran) == 0 {
			spared.add(s.globs(place))
			continue
		}
		// A file that is here and did not run may belong to another config. Without its name in the pattern, it must look like a spec.
		perFile := !slices.ContainsFunc(project.Patterns, func(each string) bool { return !pattern.Uses(each, "testFile") })
		for _, file := range files.Folder(disk.Join(s.home, project.TestDir)) {
			place.SpecFile = path.Join(project.TestDir, file)
			looksLikeSpec := strings.Contains(file, ".spec.") || strings.Contains(file, ".test.")
			if isSource(file) && !ran[place.SpecFile] && (perFile || looksLikeSpec && !s.ranAnywhere(place.SpecFile)) {
				spared.add(s.globs(place))
			}
		}
	}
}

func (s *suite) ranAnywhere(spec string) bool {
	return slices.ContainsFunc(s.attempts, func(a *observe.Attempt) bool { return a.Test.SpecFile() == spec })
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

// shelter holds globs by their folders, so that a file is held only against those above it.
type shelter map[string]map[pattern.Glob]bool

func (s shelter) add(globs []pattern.Glob) {
	for _, glob := range globs {
		folder := strings.ToLower(glob.Folder())
		if s[folder] == nil {
			s[folder] = map[pattern.Glob]bool{}
		}
		s[folder][glob] = true
	}
}

func (s shelter) covers(file string) bool {
	for folder := disk.Dir(strings.ToLower(file)); ; folder = disk.Dir(folder) {
		for glob := range s[folder] {
			if glob.Matches(file) {
				return true
			}
		}
		if folder == disk.Dir(folder) {
			return false
		}
	}
}
