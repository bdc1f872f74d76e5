package outcome

import (
	"slices"

	"stepglass/core/snapshot/observe"
	"stepglass/core/snapshot/record"
)

// attempt is an attempt with the package and run that it belongs to.
type attempt struct {
	*observe.Attempt
	pkg, run string
}

// passIndex finds the attempts that bear on a snapshot. Every key begins with the package.
type passIndex struct {
	bySource   map[[2]string][]attempt
	byBaseline map[[2]string][]attempt
	// byName is keyed by spec file too, and has each attempt again under "" for any file.
	byName     map[[3]string][]attempt
	objections map[[3]string]*observe.Test
}

func newPassIndex() *passIndex {
	return &passIndex{map[[2]string][]attempt{}, map[[2]string][]attempt{}, map[[3]string][]attempt{}, map[[3]string]*observe.Test{}}
}

func (x *passIndex) add(a attempt) {
	source := [2]string{a.pkg, a.Test.Source()}
	x.bySource[source] = append(x.bySource[source], a)
	for _, pass := range a.Passes {
		if key := [2]string{a.pkg, pass.Baseline}; pass.Baseline != "" {
			x.byBaseline[key] = append(x.byBaseline[key], a)
		} else if pass.Name != "" {
			for _, key := range [][3]string{{a.pkg, a.Test.SpecFile(), pass.Name}, {a.pkg, "", pass.Name}} {
				x.byName[key] = append(x.byName[key], a)
			}
		}
	}
}

func (s *sighting) reach() observe.Reach {
	if s.Reach == nil {
		return observe.Reach{}
	}
	return *s.Reach
}

// sharesPlatform is true in doubt, which can only refuse more.
func (s *sighting) sharesPlatform(a attempt) bool {
	return a.Platform == s.Platform || a.Platform == "" || s.Platform == "" || s.reach().Platforms
}

func (s *sighting) sharesProject(test *observe.Test) bool {
	return test.Project == s.test.Project || slices.Contains(s.reach().Projects, test.Project)
}

func (s *sighting) isOwn(a attempt) bool {
	return a.Test.Project == s.test.Project && a.Test.Source() == s.test.Source() && (a.Platform == s.Platform || a.Platform == "" || s.Platform == "")
}

// isPassOf reports whether a pass used this snapshot's baseline, given that its test could.
func (s *sighting) isPassOf(pass observe.Pass) bool {
	if s.State == record.Drifted && pass.Changed {
		return false
	}
	if pass.Baseline != "" {
		return pass.Baseline == s.Baseline
	}
	return pass.Name != "" && pass.Name == s.reach().Name || pass.Assertion != "" && pass.Assertion == s.Assertion
}

// isSameAssertion takes a pass that does not tell its assertion for this one.
func (s *sighting) isSameAssertion(pass observe.Pass) bool {
	return pass.Assertion == s.Assertion || pass.Assertion == "" || s.Assertion == ""
}

// ownAttempts reports whether the assertion held in a later attempt at its test, or in an earlier one or another repeat.
func (x *passIndex) ownAttempts(s *sighting, peers []*sighting) (passedLater, passedOtherwise bool) {
	// A later attempt passes with the very file that Playwright wrote for a missing baseline.
	if s.State == record.New {
		return false, false
	}
	for _, a := range x.bySource[[2]string{s.pkg, s.test.Source()}] {
		sawIt := slices.ContainsFunc(peers, func(peer *sighting) bool { return peer.StartTime == a.StartTime && peer.test.Repeat == a.Test.Repeat })
		passed := a.Ending == observe.Passed && s.State != record.Drifted ||
			slices.ContainsFunc(a.Passes, func(pass observe.Pass) bool { return s.isPassOf(pass) && s.isSameAssertion(pass) })
		switch {
		case !s.isOwn(a) || sawIt || !passed:
		case a.StartTime > s.StartTime && a.Test.Repeat == s.test.Repeat:
			passedLater = true
		// A pass in an earlier run says nothing, since the page may have changed since.
		case a.run == s.run || a.StartTime > s.StartTime:
			passedOtherwise = true
		}
	}
	return passedLater, passedOtherwise
}

// objector is a test that passed with the snapshot's baseline in another assertion, or nil.
func (x *passIndex) objector(s *sighting) *observe.Test {
	reach := s.reach()
	objects := func(a attempt) bool {
		return slices.ContainsFunc(a.Passes, func(pass observe.Pass) bool {
			return s.isPassOf(pass) && (!s.isOwn(a) || a.run == s.run && !s.isSameAssertion(pass))
		})
	}
	for _, a := range x.byBaseline[[2]string{s.pkg, s.Baseline}] {
		if objects(a) {
			return &a.Test
		}
	}
	// Without observations, passing tests tell at most the names of their snapshots.
	inferred := x.bySource[[2]string{s.pkg, s.test.Source()}]
	if file := s.test.SpecFile(); reach.Tests {
		if reach.Files {
			file = ""
		}
		inferred = slices.Concat(inferred, x.byName[[3]string{s.pkg, file, reach.Name}])
	}
	for _, a := range inferred {
		sameTestPassed := a.Ending == observe.Passed && reach.Name == "" && !s.isOwn(a) && s.State != record.Drifted
		if !a.Observed && s.sharesPlatform(a) && s.sharesProject(&a.Test) && (objects(a) || sameTestPassed) {
			return &a.Test
		}
	}
	return x.objections[[3]string{s.pkg, s.Baseline, s.BaselineSHA256}]
}

// standing drops the objections that a run has had the chance to renew.
func standing(run *record.Run) []record.Objection {
	if len(run.Objections) == 0 || run.Partial == "" && run.Shards == 0 && run.Progress == record.Finished {
		return nil
	}
	ran := map[[2]string]bool{}
	for _, a := range run.Attempts {
		if a.Ending != observe.Skipped {
			ran[[2]string{a.Test.Project, a.Test.Source()}] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(run.Objections), func(o record.Objection) bool { return ran[[2]string{o.Test.Project, o.Test.Source()}] })
}

// Objections are what the next run must remember, in case it leaves out the tests that passed.
func Objections(outcome *Outcome, run *record.Run) []record.Objection {
	objections := standing(run)
	for _, s := range outcome.Snapshots {
		known := slices.ContainsFunc(objections, func(o record.Objection) bool {
			return o.Baseline == s.Stored.Baseline && o.BaselineSHA256 == s.Stored.BaselineSHA256
		})
		if s.Stored.ContestedBy != nil && !known {
			objections = append(objections, record.Objection{Baseline: s.Stored.Baseline, BaselineSHA256: s.Stored.BaselineSHA256, Test: *s.Stored.ContestedBy})
		}
	}
	return objections
}
