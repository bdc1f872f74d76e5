package playwright

import (
	"path"
	"strings"

	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/observe"
)

var results = map[ComparisonResult]observe.Result{
	Passed: observe.Tolerated, Differs: observe.Differs, Missing: observe.Missing, Unstable: observe.Unstable,
}

// takeComparisons sorts what `register` saw into passes, observations and baselines that were only asked for.
func (r *reader) takeComparisons() {
	waiting := r.assertionsByPlace()
	for _, c := range r.Comparisons {
		at := -1
		if place := placeOf(c.Location); len(waiting[place]) > 0 {
			at, waiting[place] = waiting[place][0], waiting[place][1:]
		}
		baseline, isImage := r.inPackage(c.Baseline), disk.IsImageName(c.Baseline)
		if c.Result == Passed && !c.Negated && isImage {
			pass := observe.Pass{Baseline: baseline, Name: r.spelling(at), Changed: c.Actual != nil}
			if at >= 0 {
				pass.Assertion = r.assertions[at]
			}
			r.Attempt.Passes = append(r.Attempt.Passes, pass)
		} else {
			r.Attempt.Touched = append(r.Attempt.Touched, baseline)
		}

		result, matters := results[c.Result]
		// A baseline that cannot be decoded stops the assertion before it has a capture.
		if failed := c.Result == Aborted && at >= 0 && r.steps[at].Error != nil; failed || c.Result == Differs && c.Actual == nil {
			result, matters = observe.Differs, isImage && r.isDamaged(baseline)
		}
		if !matters || !isImage || c.Negated || result == observe.Tolerated && c.Actual == nil {
			continue
		}
		s := sighting{step: at, observed: true, source: Source{Images: r.existing(c.Images)}, Observation: observe.Observation{
			Name: disk.Slashed(c.Name), Result: result, Threshold: c.Threshold, Budgeted: c.MaxDiffPixels > 0 || c.MaxDiffPixelRatio > 0,
			Files: observe.Files{Baseline: baseline},
		}}
		if s.source.Expected == nil && (result == observe.Differs || result == observe.Tolerated) {
			s.source.ExpectedIsBaseline = true
		}
		r.sightings = append(r.sightings, s)
	}
}

func (r *reader) existing(images Images) Images {
	for _, index := range images.all() {
		if *index != nil && (**index < 0 || **index >= len(r.Attachments)) {
			*index = nil
		}
	}
	return images
}

func (i *Images) all() []**int { return []**int{&i.Expected, &i.Actual, &i.Previous, &i.Diff} }

func (r *reader) assertionsByPlace() map[string][]int {
	byPlace := map[string][]int{}
	for i, name := range r.assertions {
		if place := placeOf(r.steps[i].Location); name != "" && place != "" {
			byPlace[place] = append(byPlace[place], i)
		}
	}
	return byPlace
}

// placeOf drops the folders of a location, which the worker and the reporter write differently.
func placeOf(location string) string {
	return strings.TrimPrefix(path.Base(disk.Slashed(location)), ".")
}
