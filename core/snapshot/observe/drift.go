package observe

import "stepglass/core/image/verdict"

// IsDrift reports whether a comparison passed with a change that is more than noise.
func (o *Observation) IsDrift() bool {
	return o.Result == Tolerated && o.Change != nil && o.Change.Verdict.Kind != verdict.Noise && o.Change.Verdict.Kind != verdict.Identical
}

// SpentBudget reports whether it passed only because the test allowed some pixels to differ.
func (o *Observation) SpentBudget() bool {
	return o.Result == Tolerated && o.Budgeted && o.Marks != nil && o.Marks.Different > 0
}
