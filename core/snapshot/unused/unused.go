// Package unused finds the baselines that no test uses. They get deleted, so each needs proof, and doubt spares it.
package unused

import (
	"maps"
	"slices"
	"strings"

	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/outcome"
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
	var unseen []string
	for _, s := range suites {
		s.noteUse(used)
	}
	for _, s := range suites {
		unseen = append(unseen, slices.DeleteFunc(s.candidates(checkout.Repository, files), func(file string) bool { return used[strings.ToLower(file)] })...)
	}
	slices.Sort(unseen)
	unseen = slices.Compact(unseen)
	for i := 0; len(unseen) > 0 && i < len(suites); i++ {
		suites[i].shelterDoubts(spared, checkout.Repository, files)
	}
	absent := ofAbsentProjects(unseen, used)
	for _, file := range unseen {
		if spared.covers(file) || absent[file] {
			report.Spared++
		} else if found := files.File(file); found.SHA256 != "" && found.Path == file && disk.IsBaselineIn(checkout.Repository, file) {
			report.Baselines = append(report.Baselines, Baseline{Path: disk.Relative(checkout.WorkingDir, file), File: file})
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
