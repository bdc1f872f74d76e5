package outcome

import (
	"stepglass/core/snapshot/observe"
	"stepglass/core/snapshot/record"
)

// waits knows the tests that a run did not get to. Any of them that shares a baseline might have passed with it.
type waits struct {
	results *Results
	runs    map[string]*record.Run
	// pending is keyed by run and spec file, and has each test again under "" for any file.
	pending map[[2]string][]*observe.Test
}

func newWaits(results *Results) waits {
	w := waits{results, map[string]*record.Run{}, map[[2]string][]*observe.Test{}}
	for i := range results.Runs {
		run := &results.Runs[i]
		// Results that were copied while the run went on can lie beside its final ones.
		if known := w.runs[run.ID]; known == nil || len(run.Pending) < len(known.Pending) {
			w.runs[run.ID] = run
		}
	}
	for _, run := range w.runs {
		for i := range run.Pending {
			test := &run.Pending[i]
			for _, key := range [][2]string{{run.ID, test.SpecFile()}, {run.ID, ""}} {
				w.pending[key] = append(w.pending[key], test)
			}
		}
	}
	return w
}

func (w waits) refusal(s *sighting) refusal {
	const unfinished = "the run did not finish, and a test that was still to come may have passed with the same baseline"
	run, reach := w.runs[s.run], s.reach()
	switch {
	case s.run == "":
		return refusal{}
	case run == nil:
		return because("the file of its run, in stepglass-runs, is missing; unpack the whole results folder")
	case run.Progress == record.Finished:
		return refusal{}
	}
	file := s.test.SpecFile()
	if reach.Files {
		file = ""
	}
	for _, test := range w.pending[[2]string{s.run, file}] {
		// A run that the user cut short on purpose is like a filtered one: it answers only for the tests that it began.
		mayShare := test.Source() == s.test.Source() || reach.Tests && run.Progress != record.Stopped
		if test.ID == s.test.ID {
			mayShare = w.results.Sources[s.source].Record.Provisional && s.State != record.New
		}
		if mayShare && s.sharesProject(test) {
			return refusal{unfinished, ": " + test.Title(), ""}
		}
	}
	return refusal{}
}
