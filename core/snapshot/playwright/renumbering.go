package playwright

import (
	"slices"

	"stepglass/core/snapshot/observe"
	"stepglass/core/steps/step"
)

// undoRenumbering deals with an unnamed snapshot that is tried again. Playwright gives each try the next number, so every
// unnamed snapshot from the second try on looks for the wrong baseline, and writes it if it is missing.
func (r *reader) undoRenumbering() {
	from, first := r.firstSecondTry()
	if from < 0 {
		return
	}
	original := slices.IndexFunc(r.sightings, func(s sighting) bool { return s.step == first && s.Result == observe.Differs })
	var kept, laterTries []sighting
	renumbered := false
	for _, s := range r.sightings {
		// Old versions do not say which step a missing baseline belongs to.
		if isLater := s.step >= from || s.step < 0 && s.Result == observe.Missing; !isLater || !r.isUnnamed(&s) {
			kept = append(kept, s)
			continue
		}
		if s.Result == observe.Missing && (s.Source.Actual != nil || s.ActualIsBaseline) && s.Baseline != "" {
			r.notes = append(r.notes, "a later try got a new number · if Playwright wrote "+s.Baseline+", delete it · then give the snapshot a name")
		}
		if renumbered = true; original >= 0 && s.Source.Actual != nil && (s.step < 0 || r.steps[s.step].Location == r.steps[first].Location) {
			laterTries = append(laterTries, s)
		}
	}
	if renumbered && original >= 0 && r.Attempt.Ending == observe.Failed {
		at := slices.IndexFunc(kept, func(s sighting) bool { return s.step == first })
		kept[at].Overtaken = false
		// The page must have looked the same in the last try, so that capture is held against the first.
		if len(laterTries) > 0 {
			last := kept[at]
			last.Source = Source{Images: Images{Expected: last.Source.Expected, Actual: laterTries[len(laterTries)-1].Source.Actual}}
			last.Witness = true
			kept = slices.Insert(kept, at, last)
		}
		r.Attempt.Passes = slices.DeleteFunc(r.Attempt.Passes, func(p observe.Pass) bool { return p.Assertion == r.assertions[first] })
	}
	r.sightings = kept
}

// firstSecondTry gives the first assertion without a name that runs again after a failure, and its first run; or -1.
func (r *reader) firstSecondTry() (second, first int) {
	firstRun, lastFailure := map[string]int{}, -1
	for i := range r.steps {
		s := &r.steps[i]
		if r.assertions[i] != "" && r.spelling(i) == "" && r.mayBeUnnamed(i) {
			earlier, ranBefore := firstRun[s.Location]
			if ranBefore && lastFailure >= earlier {
				return i, earlier
			}
			if !ranBefore {
				firstRun[s.Location] = i
			}
		}
		if s.Error != nil && !isSoft(s) && len(missingBaselines([]step.Error{*s.Error})) == 0 {
			lastFailure = i
		}
	}
	return -1, -1
}

// mayBeUnnamed is false for a step whose images show that it has a name.
func (r *reader) mayBeUnnamed(at int) bool {
	own := slices.IndexFunc(r.sightings, func(s sighting) bool { return s.step == at })
	if own >= 0 {
		return r.isUnnamed(&r.sightings[own])
	}
	return isImageMatcher(&r.steps[at])
}
