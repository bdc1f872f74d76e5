package outcome

import (
	"fmt"

	"stepglass/core/render/text"
	"stepglass/core/snapshot/record"
)

// refusal is a reason, split around the file or test that it names. The zero value refuses nothing.
type refusal struct{ before, subject, after string }

func because(reason string) refusal { return refusal{before: reason} }

// refuse keeps the first reason.
func (s *Snapshot) refuse(r refusal) {
	if s.Refusal == "" {
		s.Refusal, s.Obstacle = text.Printable(r.before+r.subject+r.after), r.before+r.after
	}
}

func ofBaseline(s *record.Snapshot, problem string) refusal {
	return refusal{"its baseline ", s.Baseline, " " + problem}
}

func ofActual(s *record.Snapshot, problem string) refusal {
	return refusal{"its actual image ", s.Actual, " " + problem}
}

// storedRefusal is why a snapshot cannot be accepted in any checkout.
func storedRefusal(s *record.Snapshot) refusal {
	switch s.State {
	case record.Differs, record.New, record.Drifted, record.Contested:
	case record.PassedOnRetry:
		return because("it passed on retry")
	case record.Superseded:
		return because("it was superseded: the test caught the failure, or a later try replaced it")
	case record.Unstable:
		return because("the page never held still")
	case record.Varied:
		return because("it differed between attempts")
	case record.Unreadable:
		return ofBaseline(s, s.BaselineProblem)
	default:
		return because(fmt.Sprintf("its state %q is not known to this stepglass", text.Cut(string(s.State), 40)))
	}
	const contested = "another assertion passed with the same baseline, and would fail with these bytes"
	switch {
	case s.ContestedBy != nil:
		return refusal{contested, ": " + s.ContestedBy.Title(), ""}
	case s.State == record.Contested:
		return because(contested)
	case s.Baseline == "":
		return because("the test runner did not say where its baseline is")
	case s.ActualProblem != "":
		return refusal{"its actual image ", "", s.ActualProblem}
	case s.State == record.New && s.ActualSHA256 == "":
		return because("no screenshot was taken, as happens when a run may not write baselines")
	}
	return refusal{}
}
