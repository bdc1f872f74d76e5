package review

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"stepglass/core/abi/fault"
	"stepglass/core/render/text"
	"stepglass/core/snapshot/record"
)

// refusal is why a snapshot cannot be accepted, as far as its own record tells.
func refusal(s *record.Snapshot) string {
	switch s.State {
	case record.Differs, record.New:
	case record.PassedOnRetry:
		return "it passed on retry"
	case record.Superseded:
		return "it was superseded: a later try inside toPass replaced it, or the test passed anyway"
	case record.Unstable:
		return "the page never held still"
	case record.Varied:
		return "it differed between attempts"
	case record.Contested:
		return "another assertion passed with the same baseline, and would fail with these bytes"
	default:
		return fmt.Sprintf("its state %q is not known to this stepglass", text.Cut(string(s.State), 40))
	}
	switch {
	case s.Baseline == "":
		return "Playwright did not say where its baseline is (old versions do not, nor do blob reports made without the stepglass reporter)"
	case !record.IsBaselinePath(s.Baseline):
		return notABaseline(s.Baseline)
	case s.State == record.New && s.ActualSHA256 == "":
		return "no screenshot was taken, as happens with updateSnapshots: 'none'"
	case s.Actual == "" || s.ActualSHA256 == "":
		return "its actual image is missing: the record names none inside the results folder"
	}
	return ""
}

func notABaseline(path string) string {
	return "its baseline " + text.Printable(path) + " is not an image file inside the project"
}

// refuseRivals refuses every snapshot whose baseline another wants other bytes in, whichever of them the user chose.
func refuseRivals(items []*item) {
	byTarget := map[string][]*item{}
	for _, it := range items {
		if it.Refusal == "" {
			byTarget[it.target] = append(byTarget[it.target], it)
		}
	}
	for _, sharers := range byTarget {
		first := sharers[0]
		for _, other := range sharers {
			if other.snapshot.ActualSHA256 == first.snapshot.ActualSHA256 {
				continue
			}
			for _, it := range sharers {
				rival := first
				if it.snapshot.ActualSHA256 == first.snapshot.ActualSHA256 {
					rival = other
				}
				it.Refusal = "another test wants different bytes in the same baseline: " + rival.title
			}
			break
		}
	}
}

// Decide takes the actual image's first 12 bytes, empty if they were not read.
func Decide(request DecideRequest, inputs [][]byte) (Decision, error) {
	if len(inputs) != 1 {
		return Decision{}, fault.New(fault.BadRequest, "the operation takes 1 input, got %d", len(inputs))
	}
	s, baseline, actual := &request.Snapshot, request.Baseline, request.Actual
	refuse := func(reason string) (Decision, error) { return Decision{Refuse, text.Printable(reason)}, nil }
	switch {
	case refusal(s) != "":
		return refuse(refusal(s))
	case baseline.Problem != "":
		return refuse("its baseline " + s.Baseline + " " + baseline.Problem)
	case !record.IsBaselinePath(baseline.Path):
		return refuse(notABaseline(s.Baseline) + ": it leads to " + baseline.Path)
	case baseline.SHA256 == s.ActualSHA256:
		return Decision{Action: Keep}, nil
	case actual.SHA256 == "":
		return refuse("its actual image " + s.Actual + " " + cmp.Or(actual.Problem, "is missing"))
	case actual.SHA256 != s.ActualSHA256:
		return refuse("its actual image " + s.Actual + " has changed since the run")
	case s.State == record.New && baseline.SHA256 != "":
		return refuse("its baseline " + s.Baseline + " has changed since the run, when there was none")
	case s.State == record.Differs && baseline.SHA256 == "":
		return refuse("its baseline " + s.Baseline + " has changed since the run: it is missing here")
	case s.State == record.Differs && baseline.SHA256 != s.BaselineSHA256:
		return refuse("its baseline " + s.Baseline + " has changed since the run")
	case s.State == record.New && !request.Familiar:
		return refuse("neither its test file nor its baseline's folder is here; run this in the project that the results belong to")
	case !startsLike(s.Baseline, string(inputs[0])):
		return refuse("its actual image " + s.Actual + " is not a " + path.Ext(s.Baseline) + " image")
	}
	return Decision{Action: Write}, nil
}

// startsLike looks only at the signature. The hash vouches for the rest, which would be slow to decode.
func startsLike(name, head string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".png":
		return strings.HasPrefix(head, "\x89PNG\r\n\x1a\n")
	case ".webp":
		return len(head) >= 12 && head[:4] == "RIFF" && head[8:12] == "WEBP"
	}
	return strings.HasPrefix(head, "\xff\xd8\xff")
}

// Tally is the line that ends `accept`.
func Tally(request TallyRequest) (Text, error) {
	phrases := []string{text.Count(request.Written, "snapshot") + " accepted"}
	if request.DryRun {
		phrases[0] = "dry run: " + text.Count(request.Written, "snapshot") + " would be accepted"
	}
	add := func(count int, words string) {
		if count > 0 {
			phrases = append(phrases, fmt.Sprint(count, " ", words))
		}
	}
	add(request.Kept, "already up to date")
	add(request.Skipped, "skipped")
	add(request.Refused, "refused")
	return Text{strings.Join(phrases, " · ") + "\n"}, nil
}
