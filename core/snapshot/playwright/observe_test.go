package playwright

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/disk/disktest"
	"stepglass/core/snapshot/observe"
	"stepglass/core/steps/step"
)

// attached gives Playwright's attachments for one snapshot, whose baseline is /p/shots/<stem>.png.
func attached(stem string, roles ...string) (attachments []Attachment) {
	for _, role := range roles {
		attachment := Attachment{Name: stem + "-" + role + ".png", Path: "/p/out/t/" + stem + "-" + role + ".png", SHA256: role}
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

func TestWhatIsInferred(t *testing.T) {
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
			want: []string{"a.png differs shots/a.png"},
		},
		"a baseline that --update-snapshots wrote is new": {
			attachments: attached("a", "expected", "actual"), steps: []step.Reported{assertion("", 0, 1)},
			want: []string{"a.png missing shots/a.png"},
		},
		"a baseline goes to the assertion that missed it": {
			attachments: attached("b", "actual"),
			steps:       []step.Reported{assertion("A snapshot doesn't exist at /p/a.png."), assertion("why\n\nA snapshot doesn't exist at /p/b.png.", 0)},
			errors:      []string{"A snapshot doesn't exist at /p/a.png.", "why\n\nA snapshot doesn't exist at /p/b.png."},
			want:        []string{"b.png missing b.png", "a.png missing a.png"},
		},
		"baselines that cannot be paired with captures are not guessed": {
			attachments: attached("b", "actual"),
			errors:      []string{"A snapshot doesn't exist at /p/a.png.", "A snapshot doesn't exist at /p/b.png."},
			want:        []string{"b.png missing"},
		},
		"a missing text snapshot is none of ours": {errors: []string{"A snapshot doesn't exist at /p/a.txt, writing actual."}},
		"nor is an image that the test attached":  {attachments: []Attachment{{Name: "a-actual.png", Path: "/p/out/t/attachments/a-actual-png-1f.png"}}},
		"a copy in the output folder is not the baseline": {
			attachments: append([]Attachment{{Name: "a-expected.png", Path: "/p/out/t/a-expected.png"}}, all[1:]...), want: []string{"a.png differs"},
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
			want: []string{"b.png unstable shots/b.png", "a.png differs shots/a.png"},
		},
		"an old version tells of a restless page only in its log": {
			attachments: all, steps: []step.Reported{assertion(secondShot + differs + oldDiff)}, want: []string{"a.png unstable shots/a.png"},
		},
		"a page that was slow to capture is not restless": {
			attachments: all, steps: []step.Reported{assertion(secondShot + "Timeout" + oldDiff)}, want: []string{"a.png differs shots/a.png"},
		},
		"a failure that the test caught and tried again": {
			attachments: all, steps: []step.Reported{assertion(differs, 0, 1, 2), assertion("")}, errors: []string{"something else"},
			want: []string{"a.png differs overtaken shots/a.png"},
		},
		"a soft failure in a loop stands": {
			attachments: all, steps: []step.Reported{assertion(differs, 0, 1, 2), assertion("")}, errors: []string{differs},
			want: []string{"a.png differs shots/a.png"},
		},
		"a failure that the test caught, before another that it did not": {
			attachments: append(all, attached("b", "expected", "actual", "diff")...),
			steps:       []step.Reported{assertion(differs+" a", 0, 1, 2), assertion(differs+" b", 3, 4, 5)}, errors: []string{differs + " b"},
			want: []string{"a.png differs overtaken shots/a.png", "b.png differs shots/b.png"},
		},
		"a failure that the test's own error quotes": {
			attachments: all, steps: []step.Reported{assertion("Error: "+differs, 0, 1, 2)}, errors: []string{"Error: on the cart page: " + differs},
			want: []string{"a.png differs shots/a.png"},
		},
		"another matcher's previous capture that is its actual one": {
			attachments: append(all, Attachment{Name: "a-previous.png", SHA256: "actual"}), want: []string{"a.png differs shots/a.png"},
		},
		"a baseline that is a Git LFS pointer, of which only the path is attached": {
			attachments: attached("lfs", "expected"), steps: []step.Reported{assertion("Could not decode", 0)}, errors: []string{"Could not decode"},
			want: []string{"lfs.png differs shots/lfs.png"},
		},
		"or not even that": {
			steps: []step.Reported{{Title: `Expect "toMatchSnapshot"`, Category: "expect", Error: &step.Error{Message: "Could not decode"}}}, want: []string{"lfs.png differs shots/lfs.png"},
		},
		"an unnamed snapshot in a loop that also catches a click": {
			attachments: attached("map-2", "expected", "actual", "diff"), errors: []string{differs},
			steps: []step.Reported{assertion(""), {Title: "Click", Category: "pw:api", Error: &step.Error{Message: "Timeout"}}, assertion(differs, 0, 1, 2)},
			want:  []string{"map-2.png differs shots/map-2.png"},
		},
		"an unnamed snapshot that is caught in every turn": {
			attachments: append(attached("map-1", "expected", "actual", "diff"), attached("map-2", "expected", "actual", "diff")...),
			steps:       []step.Reported{assertion(differs, 0, 1, 2), assertion(differs, 3, 4, 5)}, errors: []string{"something else"},
			want: []string{"map-1.png differs overtaken shots/map-1.png"},
		},
		"another error of a screenshot assertion is not a damaged baseline's": {steps: []step.Reported{assertion("strict mode violation")}},
		"an unnamed snapshot whose second try writes a baseline of its own": {
			attachments: slices.Concat(attached("map-1", "expected", "actual", "diff"), attached("map-2", "expected", "actual"), attached("map-3", "expected", "actual")),
			steps: []step.Reported{
				{Title: `Expect "toPass"`, Category: "expect"}, inside(assertion(differs, 0, 1, 2)), inside(assertion("", 3, 4)), assertion("", 5, 6),
			},
			errors: []string{"A snapshot doesn't exist at /p/shots/map-2.png, writing actual."},
			want:   []string{"map-1.png differs witness shots/map-1.png", "map-1.png differs shots/map-1.png"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			request := failing(c.attachments, c.steps...)
			for _, message := range c.errors {
				request.Test.Errors = append(request.Test.Errors, step.Error{Message: message})
			}
			// A step's error is the test's too, unless the case says otherwise.
			for _, s := range c.steps {
				if s.Error != nil && c.errors == nil {
					request.Test.Errors = append(request.Test.Errors, *s.Error)
				}
			}
			var got []string
			for _, o := range observed(t, request).Observations {
				marks := map[bool]string{true: " overtaken"}[o.Overtaken] + map[bool]string{true: " witness"}[o.Witness]
				got = append(got, strings.TrimSpace(o.Name+" "+string(o.Result)+marks+" "+o.Baseline))
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func inside(s step.Reported) step.Reported {
	s.Depth, s.Location = 1, "a.js:2:2"
	return s
}

func failing(attachments []Attachment, steps ...step.Reported) Request {
	return Request{
		Attempt: observe.Attempt{Test: observe.Test{Titles: []string{"map"}}, Ending: observe.Failed, Platform: "linux"},
		Test:    step.Test{Steps: steps}, Attachments: attachments, Package: "/p",
		Origin:   Origin{Package: "/p", File: "/p/a.js", Spec: "/p/a.js", OutputDir: "/p/out"},
		Projects: []observe.Project{{TestDir: ".", Patterns: []string{"shots/{arg}{ext}"}}},
	}
}

func observed(t *testing.T, request Request) (attempt *observe.Attempt) {
	files := disktest.Files{"/p/a.js": nil, "/p/shots/lfs.png": []byte("version https://git-lfs.github.com/spec/v1\n")}
	files.Serve(func(known disk.Known, inputs [][]byte) *disk.Needs {
		request.Known = known
		answer, err := Observe(request, inputs)
		if err != nil {
			t.Fatal(err)
		}
		attempt = answer.Attempt
		return answer.Needs
	})
	return attempt
}

func TestALoopsTurnsAreDifferentAssertions(t *testing.T) {
	attempt := observed(t, failing(attached("a", "expected", "actual", "diff"), assertion(""), assertion("differs", 0, 1, 2)))
	retry := observed(t, failing(nil, assertion(""), assertion("")))
	if failed := attempt.Observations[0].Assertion; retry.Passes[0].Assertion == failed || retry.Passes[1].Assertion != failed {
		t.Errorf("%s failed, and then %+v passed", failed, retry.Passes)
	}
}

func TestNothingIsInferredWhereComparisonsWereObserved(t *testing.T) {
	const misleading = "A snapshot doesn't exist at /p/shots/other.png. Failed to take two consecutive stable screenshots."
	request := failing(attached("a", "expected", "actual", "diff"), assertion(misleading, 0, 1, 2))
	request.Attempt.Observed, request.Test.Errors = true, []step.Error{{Message: misleading}}
	request.Comparisons = []Comparison{
		{Baseline: "/p/real/a.png", Name: "a.png", Result: Differs, Location: "/p/a.js:1:1", Images: Images{Expected: new(0), Actual: new(1), Diff: new(9)}},
		{Baseline: "/p/real/b.png", Name: "b.png", Result: Passed},
		{Baseline: "/p/real/c.png", Name: "c.png", Result: Passed, Negated: true},
	}
	attempt := observed(t, request)
	if o := attempt.Observations; len(o) != 1 || o[0].Result != observe.Differs || o[0].Baseline != "real/a.png" || o[0].Overtaken {
		t.Errorf("got %+v", o)
	}
	if diff := cmp.Diff([]observe.Pass{{Baseline: "real/b.png"}}, attempt.Passes) + cmp.Diff([]string{"real/a.png", "real/c.png"}, attempt.Touched); diff != "" {
		t.Error(diff)
	}
}

func TestABlobFromWindowsFindsItsPackage(t *testing.T) {
	request := failing([]Attachment{{Name: "a-actual.png"}})
	request.Test.Errors = []step.Error{{Message: `A snapshot doesn't exist at C:\my shop\shots\a.png, writing actual.`}}
	request.Origin, request.Attempt.Platform = Origin{File: "/elsewhere/a.js", Spec: "/elsewhere/a.js", OutputDir: `C:\my shop\test-results`}, ""
	if got := observed(t, request); got.Test.File != "a.js" || got.Platform != "win32" || got.Observations[0].Baseline != "shots/a.png" {
		t.Errorf("got %+v", got)
	}
}

func TestWhoElseCanReachABaseline(t *testing.T) {
	for _, c := range []struct {
		pattern, baseline string
		want              observe.Reach
	}{
		{"shots/{arg}{ext}", "shots/map.png", observe.Reach{Projects: []string{"two"}, Tests: true, Files: true, Platforms: true}},
		{"shots/{testFileName}/{arg}-{projectName}-{platform}{ext}", "shots/a.js/map-one-linux.png", observe.Reach{Tests: true}},
		{"shots/{testName}/{arg}{ext}", "shots/map/map.png", observe.Reach{Projects: []string{"two"}, Files: true, Platforms: true}},
	} {
		request := failing(attached("map", "expected", "actual", "diff"))
		request.Attachments[0].Path, request.Attempt.Test.Project = "/p/"+c.baseline, "one"
		request.Projects = []observe.Project{
			{Name: "one", Patterns: []string{c.pattern}}, {Name: "two", Patterns: []string{c.pattern}}, {Name: "own", Patterns: []string{"own/" + c.pattern}},
		}
		if diff := cmp.Diff(c.want, observed(t, request).Observations[0].Reach); diff != "" {
			t.Error(c.pattern, diff)
		}
	}
}

func TestAFailureThatIsThrownAgainStands(t *testing.T) {
	own := step.Error{Message: "Error: 5 pixels are different", Stack: "Error\n    at a.js:1:1"}
	for _, thrown := range []step.Error{{Message: own.Message, Stack: "Error\n    at a.js:9:9"}, {Message: "Error: home looks wrong", Cause: &own}} {
		request := failing(attached("a", "expected", "actual", "diff"), assertion(own.Message, 0, 1, 2))
		request.Test.Steps[0].Error, request.Test.Errors = &own, []step.Error{thrown}
		if observed(t, request).Observations[0].Overtaken {
			t.Errorf("%+v did not count", thrown)
		}
	}
}
