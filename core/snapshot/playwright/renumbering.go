package playwright

import (
	"slices"

	"stepglass/core/snapshot/observe"
	"stepglass/core/steps/step"
)

// undoRenumbering deals with an unnamed snapshot that is tried again. Playwright gives each try the next number, so every
// unnamed snapshot from the second try on looks for the wrong baseline, and writes it if it is missing.
func (r *reader) undoRenumbering() {
	second, first := r.firstSecondTry()
	if second < 0 {
		return
	}
	isOriginal := func(s sighting) bool { return s.step == first && s.Result == observe.Differs }
	hasOriginal := slices.ContainsFunc(r.sightings, isOriginal)
	var kept []sighting
	var lastCapture *int
	failedLater := false
	for _, s := range r.sightings {
		// Old versions do not say which step a missing baseline belongs to.
		if isLater := s.step >= second || s.step < 0 && s.Result == observe.Missing; !isLater || !r.isUnnamed(&s) {
			kept = append(kept, s)
			continue
		}
		isRetry := hasOriginal && (s.step < 0 || r.steps[s.step].Location == r.steps[first].Location)
		if isRetry {
			failedLater = failedLater || !s.Overtaken && s.Result != observe.Tolerated
			if s.source.Actual != nil {
				lastCapture = s.source.Actual
			}
		}
		switch {
		case s.Result == observe.Missing && (s.source.Actual != nil || s.source.ActualIsBaseline) && s.Baseline != "":
			r.notes = append(r.notes, "a later try got a new number · if Playwright wrote "+s.Baseline+", delete it · then give the snapshot a name")
		case s.Result == observe.Differs && !isRetry:
			r.notes = append(r.notes, s.Name+" was held against another snapshot's baseline, since a later try got a new number · give them names")
			s.Overtaken = true
			kept = append(kept, s)
		}
	}
	if at := slices.IndexFunc(kept, isOriginal); failedLater && r.Attempt.Ending == observe.Failed {
		kept[at].Overtaken = false
		// The page must have looked the same in the last try, so that capture is held against the first.
		if witness := kept[at]; lastCapture != nil {
			witness.source, witness.Witness = Source{Images: Images{Expected: witness.source.Expected, Actual: lastCapture}}, true
			kept = slices.Insert(kept, at, witness)
		}
		r.Attempt.Passes = slices.DeleteFunc(r.Attempt.Passes, func(p observe.Pass) bool { return p.Assertion == r.assertions[first] })
	}
	r.sightings = kept
}

// firstSecondTry gives the first assertion without a name that is tried again, and its first try; or -1.
// A loop's next turn is no try, so either the assertion itself threw, or something did inside a toPass around both.
func (r *reader) firstSecondTry() (second, first int) {
	lastRun, lastFailure := map[string]int{}, -1
	for i := range r.steps {
		s := &r.steps[i]
		if r.assertions[i] != "" && r.spelling(i) == "" && r.mayBeUnnamed(i) {
			earlier, ranBefore := lastRun[s.Location]
			if loop := r.retryingAround(i); ranBefore && (threw(&r.steps[earlier]) || loop >= 0 && loop < earlier && lastFailure > earlier) {
				return i, earlier
			}
			lastRun[s.Location] = i
		}
		if threw(s) {
			lastFailure = i
		}
	}
	return -1, -1
}

// threw is false for a soft failure and for a missing baseline, after which a test simply goes on.
func threw(s *step.Step) bool {
	return s.Error != nil && !isSoft(s) && len(missingBaselines([]step.Error{*s.Error})) == 0
}

// retryingAround is the innermost toPass or poll that a step is in, or -1.
func (r *reader) retryingAround(at int) int {
	for at = r.steps[at].Parent; at >= 0 && !mayRetry(&r.steps[at]); {
		at = r.steps[at].Parent
	}
	return at
}

// mayBeUnnamed is false for a step whose images show that it has a name.
func (r *reader) mayBeUnnamed(at int) bool {
	if own := slices.IndexFunc(r.sightings, func(s sighting) bool { return s.step == at }); own >= 0 {
		return r.isUnnamed(&r.sightings[own])
	}
	return isImageMatcher(&r.steps[at])
}
