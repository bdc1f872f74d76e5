package snapshot

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepglass/core/steps/step"
)

// attached gives Playwright's attachments for one snapshot, whose baseline is /p/shots/<stem>.png.
func attached(stem string, roles ...string) (attachments []Attachment) {
	for _, role := range roles {
		attachment := Attachment{stem + "-" + role + ".png", "/p/out/t/" + stem + "-" + role + ".png"}
		if role == "expected" {
			attachment.Path = "/p/shots/" + stem + ".png"
		}
		attachments = append(attachments, attachment)
	}
	return attachments
}

func assertion(message string, attachments ...int) step.Reported {
	reported := step.Reported{Title: `Expect "toHaveScreenshot"`, Category: "expect", Location: "a.js:1:1", Attachments: attachments}
	if message != "" {
		reported.Error = &step.Error{Message: message}
	}
	return reported
}

func TestFind(t *testing.T) {
	const (
		differs    = "5 pixels (ratio 0.01 of all image pixels) are different"
		secondShot = differs + "\n- waiting 100ms before taking screenshot\n- "
		oldDiff    = "\nDiff: /p/out/t/a-diff.png"
	)
	all := attached("a", "expected", "actual", "diff")
	for name, c := range map[string]struct {
		attachments []Attachment
		steps       []step.Reported
		errors      []string
		want        []string
	}{
		"a baseline that cannot be decoded differs, and is not new": {
			attachments: attached("a", "expected", "actual"), steps: []step.Reported{assertion("Could not decode expected image", 0, 1)},
			want: []string{"a.png differs /p/shots/a.png"},
		},
		"a baseline that --update-snapshots wrote is new": {
			attachments: attached("a", "expected", "actual"), steps: []step.Reported{assertion("", 0, 1)},
			want: []string{"a.png new /p/shots/a.png"},
		},
		"a baseline goes to the assertion that missed it": {
			attachments: attached("b", "actual"),
			steps:       []step.Reported{assertion("A snapshot doesn't exist at /p/a.png."), assertion("why\n\nA snapshot doesn't exist at /p/b.png.", 0)},
			errors:      []string{"A snapshot doesn't exist at /p/a.png.", "why\n\nA snapshot doesn't exist at /p/b.png."},
			want:        []string{"b.png new /p/b.png", "a.png new /p/a.png"},
		},
		"baselines that cannot be paired with captures are not guessed": {
			attachments: attached("b", "actual"),
			errors:      []string{"A snapshot doesn't exist at /p/a.png.", "A snapshot doesn't exist at /p/b.png."},
			want:        []string{"b.png new"},
		},
		"a missing text snapshot is none of ours": {errors: []string{"A snapshot doesn't exist at /p/a.txt, writing actual."}},
		"nor is an image that the test attached":  {attachments: []Attachment{{"a-actual.png", "/p/out/t/attachments/a-actual-png-1f.png"}}},
		"a copy in the output folder is not the baseline": {
			attachments: append([]Attachment{{"a-expected.png", "/p/out/t/a-expected.png"}}, all[1:]...), want: []string{"a.png differs"},
		},
		"an old version's second use of a name": {
			attachments: []Attachment{{Name: "a-actual.png-1"}, {Name: "a-diff.png-1"}}, want: []string{"a-1.png differs"},
		},
		"a restless page does not taint the test's other snapshots": {
			attachments: append(attached("b", "expected", "previous", "actual", "diff"), attached("a", "expected", "previous", "actual", "diff")...),
			steps: []step.Reported{
				assertion("Failed to take two consecutive stable screenshots.", 0, 1, 2, 3),
				assertion("captured a stable screenshot", 4, 5, 6, 7),
			},
			want: []string{"b.png unstable /p/shots/b.png", "a.png differs /p/shots/a.png"},
		},
		"an old version tells of a restless page only in its log": {
			attachments: all, steps: []step.Reported{assertion(secondShot + differs + oldDiff)}, want: []string{"a.png unstable /p/shots/a.png"},
		},
		"a page that was slow to capture is not restless": {
			attachments: all, steps: []step.Reported{assertion(secondShot + "Timeout" + oldDiff)}, want: []string{"a.png differs /p/shots/a.png"},
		},
		"a failure that the test caught and tried again": {
			attachments: all, steps: []step.Reported{assertion(differs, 0, 1, 2), assertion("")}, errors: []string{"something else"},
			want: []string{"a.png superseded /p/shots/a.png"},
		},
		"a soft failure in a loop stands": {
			attachments: all, steps: []step.Reported{assertion(differs, 0, 1, 2), assertion("")}, errors: []string{differs},
			want: []string{"a.png differs /p/shots/a.png"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			request := FindRequest{Test: step.Test{Steps: c.steps}, Status: "failed", Attachments: c.attachments, OutputDir: "/p/out"}
			for _, message := range c.errors {
				request.Test.Errors = append(request.Test.Errors, step.Error{Message: message})
			}
			attempt, _ := Find(request)
			var got []string
			for _, s := range attempt.Snapshots {
				got = append(got, strings.TrimSpace(s.Name+" "+string(s.State)+" "+s.Baseline))
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestALoopsEarlierTurnIsNoPassOfALaterOne(t *testing.T) {
	first, _ := Find(FindRequest{
		Status: "failed", Attachments: attached("a", "expected", "actual", "diff"),
		Test: step.Test{Steps: []step.Reported{assertion(""), assertion("differs", 0, 1, 2)}},
	})
	for turns, want := range map[int]bool{1: false, 2: true} {
		retry, _ := Find(FindRequest{Status: "timedOut", Test: step.Test{Steps: []step.Reported{assertion(""), assertion("")}[:turns]}})
		if got := Settle([]Attempt{first, retry})[0].PassedOnRetry; got != want {
			t.Errorf("after %d turns, passed on retry is %v", turns, got)
		}
	}
}
