package review

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepglass/core/cause"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/verdict"
	"stepglass/core/render/digest"
	"stepglass/core/snapshot/accept"
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/disk/disktest"
	"stepglass/core/snapshot/observe"
	"stepglass/core/snapshot/outcome"
	"stepglass/core/snapshot/record"
)

// shop is one run in /shop. Its attempts go through the records, as a reporter's do.
type shop struct {
	files    disktest.Files
	attempts []observe.Attempt
	run      record.Run
}

func newShop() *shop {
	return &shop{files: disktest.Files{"/shop/tests/shop.spec.ts": nil}, run: record.Run{
		RunLink: record.RunLink{ID: "run"}, Package: record.Package{Path: "."}, Progress: record.Finished, Platform: "linux",
	}}
}

func named(title string) observe.Test {
	return observe.Test{ID: title, Project: "firefox", File: "tests/shop.spec.ts", Titles: []string{"checkout", title}}
}

func (s *shop) attempt(test observe.Test, ending observe.Ending, passes ...observe.Pass) *observe.Attempt {
	s.attempts = append(s.attempts, observe.Attempt{Test: test, StartTime: float64(len(s.attempts) + 1), Ending: ending, Platform: "linux", Passes: passes})
	return &s.attempts[len(s.attempts)-1]
}

// fail adds an attempt in which <title>.png differs. A cause's key is its text, padded.
func (s *shop) fail(test observe.Test, causes ...string) *observe.Observation {
	name := test.Titles[1]
	old, fresh := []byte("\x89PNG\r\n\x1a\nold"), []byte("\x89PNG\r\n\x1a\nnew "+name)
	s.files["/shop/shots/"+name+"-linux.png"], s.files["/shop/test-results/"+name+".png"] = old, fresh
	o := observe.Observation{Name: name + ".png", Result: observe.Differs, Assertion: "it", Reach: observe.Reach{Tests: true}, Files: observe.Files{
		Baseline: "shots/" + name + "-linux.png", BaselineSHA256: disktest.Hash(old), Actual: name + ".png", ActualSHA256: disktest.Hash(fresh),
	}}
	for _, key := range causes {
		o.Causes = append(o.Causes, cause.Cause{Key: (key + "0000000000000000")[:16], Edit: "edit " + key})
	}
	a := s.attempt(test, observe.Failed)
	a.Observations = []observe.Observation{o}
	return &a.Observations[0]
}

func (s *shop) drift(test observe.Test, causes ...string) *observe.Observation {
	o := s.fail(test, causes...)
	o.Result, o.Change = observe.Tolerated, &verdict.Change{Verdict: verdict.Verdict{Kind: verdict.Color}}
	a := &s.attempts[len(s.attempts)-1]
	a.Ending, a.Observed, a.Passes = observe.Passed, true, []observe.Pass{{Baseline: o.Baseline, Assertion: "it", Changed: true}}
	return o
}

func (s *shop) review(t *testing.T, request Request) (review Review) {
	t.Helper()
	var ids []string
	byID := map[string][]observe.Attempt{}
	for _, a := range s.attempts {
		if byID[a.Test.ID] == nil {
			ids = append(ids, a.Test.ID)
		}
		byID[a.Test.ID] = append(byID[a.Test.ID], a)
	}
	for _, id := range ids {
		s.files.Serve(func(known disk.Known, inputs [][]byte) *disk.Needs {
			built, err := outcome.Record(outcome.RecordRequest{
				Attempts: byID[id], Run: &s.run.RunLink, Package: &s.run.Package, Folder: "/shop/test-results", Known: known,
			}, inputs)
			if err != nil {
				t.Fatal(err)
			}
			if built.Record != nil {
				request.Sources = append(request.Sources, outcome.Source{Folder: "/shop/test-results", Record: *built.Record})
			}
			return built.Needs
		})
	}
	s.run.Attempts = s.attempts
	request.Runs, request.Checkout = append(request.Runs, s.run), &outcome.Checkout{Repository: "/shop", Package: "/shop", WorkingDir: "/shop", Commit: "here"}
	request.Commands = digest.Commands{Stepglass: "sg", From: []string{"test-results"}, Runner: "pw", Update: []string{"-u"}}
	s.files.Serve(func(known disk.Known, inputs [][]byte) *disk.Needs {
		var err error
		request.Known = known
		if review, err = Of(request, inputs); err != nil {
			t.Fatal(err)
		}
		return review.Needs
	})
	return review
}

func (s *shop) chosen(t *testing.T, choice accept.Choice) (names []string) {
	review := s.review(t, Request{Choice: &choice})
	for _, i := range review.Chosen.Snapshots {
		names = append(names, strings.TrimSuffix(review.Snapshots[i].Name, ".png"))
	}
	return names
}

func with(test observe.Test, change func(*observe.Test)) observe.Test {
	change(&test)
	test.ID += fmt.Sprint(test.Project, test.Repeat)
	return test
}

func TestWhatBecomesOfASnapshot(t *testing.T) {
	cart, other := named("cart"), named("other")
	repeat, chrome := with(cart, func(t *observe.Test) { t.Repeat = 1 }), with(cart, func(t *observe.Test) { t.Project = "chrome" })
	same := observe.Pass{Baseline: "shots/cart-linux.png", Assertion: "another"}
	unfinished := func(s *shop, progress record.Progress, pending observe.Test) {
		s.run.Progress, s.run.Pending = progress, []observe.Test{pending}
	}
	objection := func(s *shop, o *observe.Observation) {
		s.run.Objections = []record.Objection{{Baseline: o.Baseline, BaselineSHA256: o.BaselineSHA256, Test: other}}
	}
	for name, c := range map[string]struct {
		then func(*shop, *observe.Observation)
		// want is the state, then a part of the refusal or "offered".
		want string
	}{
		"it failed twice alike":     {func(s *shop, _ *observe.Observation) { s.fail(cart) }, "differs offered"},
		"its retry was skipped":     {func(s *shop, _ *observe.Observation) { s.attempt(cart, observe.Skipped) }, "differs offered"},
		"its retry passed":          {func(s *shop, _ *observe.Observation) { s.attempt(cart, observe.Passed) }, "passed-on-retry passed on retry"},
		"its retry passed, drifted": {func(s *shop, _ *observe.Observation) { s.drift(cart) }, "passed-on-retry passed on retry"},
		"its retry failed further on": {
			func(s *shop, _ *observe.Observation) { s.attempt(cart, observe.Failed, observe.Pass{Assertion: "it"}) }, "passed-on-retry passed on retry",
		},
		"it passed between two failures": {func(s *shop, _ *observe.Observation) {
			s.attempt(cart, observe.Failed, observe.Pass{Assertion: "it"})
			s.fail(cart)
		}, "varied between attempts"},
		"its captures cannot be compared": {func(s *shop, _ *observe.Observation) { s.fail(cart).ActualSHA256 = "other" }, "varied between attempts"},
		"a re-run with another id passed": {
			func(s *shop, _ *observe.Observation) { s.attempt(with(cart, func(*observe.Test) {}), observe.Passed) }, "passed-on-retry passed on retry",
		},
		"its retry passed under a title that had lost a secret": {func(s *shop, _ *observe.Observation) {
			s.attempts[0].Test.Key = "k"
			s.attempt(with(cart, func(t *observe.Test) { t.Key, t.Titles = "k", []string{"•••"} }), observe.Passed)
		}, "passed-on-retry passed on retry"},
		"it passed on another system": {func(s *shop, _ *observe.Observation) {
			s.attempt(with(cart, func(*observe.Test) {}), observe.Passed).Platform = "win32"
		}, "differs offered"},
		"a repeat passed":                            {func(s *shop, _ *observe.Observation) { s.attempt(repeat, observe.Passed) }, "varied between attempts"},
		"a repeat failed alike":                      {func(s *shop, _ *observe.Observation) { s.fail(repeat) }, "differs offered"},
		"a project with baselines of its own passed": {func(s *shop, _ *observe.Observation) { s.attempt(chrome, observe.Passed) }, "differs offered"},
		"a project that shares the baseline passed": {func(s *shop, o *observe.Observation) {
			o.Reach.Projects = []string{"chrome"}
			s.attempt(chrome, observe.Passed)
		}, "contested [chrome]"},
		"unless it ignores snapshots": {func(s *shop, o *observe.Observation) {
			o.Reach.Projects, s.run.Projects = []string{"chrome"}, []observe.Project{{Name: "chrome", IgnoresSnapshots: true}}
			s.attempt(chrome, observe.Passed)
		}, "differs offered"},
		"another test was seen to pass with it": {func(s *shop, _ *observe.Observation) { s.attempt(other, observe.Passed, same) }, "contested other"},
		"another test passed with its name": {func(s *shop, o *observe.Observation) {
			o.Reach.Name = "cart.png"
			s.attempt(other, observe.Passed, observe.Pass{Name: "cart.png"})
		}, "contested other"},
		"but each test has its own folder": {func(s *shop, o *observe.Observation) {
			o.Reach = observe.Reach{Name: "cart.png"}
			s.attempt(other, observe.Passed, observe.Pass{Name: "cart.png"})
		}, "differs offered"},
		"its own test passed with it before": {func(s *shop, _ *observe.Observation) { s.attempts[0].Passes = []observe.Pass{same} }, "contested cart"},
		"a test that a filtered run left out had passed with it": {func(s *shop, o *observe.Observation) {
			objection(s, o)
			s.run.Partial = "--last-failed"
		}, "contested other"},
		"that test is gone from a whole run": {objection, "differs offered"},
		"that test ran again": {func(s *shop, o *observe.Observation) {
			objection(s, o)
			s.run.Partial = "--grep"
			s.attempt(other, observe.Failed)
		}, "differs offered"},
		"the runner died before a repeat":      {func(s *shop, _ *observe.Observation) { unfinished(s, record.Unfinished, repeat) }, "differs did not finish"},
		"or before a test that may share it":   {func(s *shop, _ *observe.Observation) { unfinished(s, record.Unfinished, other) }, "differs did not finish"},
		"or before one that cannot":            {func(s *shop, _ *observe.Observation) { unfinished(s, record.Unfinished, chrome) }, "differs offered"},
		"the run stopped at its first failure": {func(s *shop, _ *observe.Observation) { unfinished(s, record.Stopped, other) }, "differs offered"},
		"the test caught it":                   {func(_ *shop, o *observe.Observation) { o.Overtaken = true }, "superseded caught"},
		"its baseline could not be read":       {func(_ *shop, o *observe.Observation) { o.BaselineProblem = "is cut short" }, "unreadable is cut short"},
		"its baseline is an LFS pointer here": {func(s *shop, _ *observe.Observation) {
			s.files["/shop/shots/cart-linux.png"] = []byte("version https://git-lfs.github.com/spec/v1")
		}, "differs Git LFS pointer"},
		"its baseline is outside":  {func(_ *shop, o *observe.Observation) { o.Baseline = "../a.png" }, "differs inside the repository"},
		"its package is another's": {func(s *shop, _ *observe.Observation) { s.run.Package = record.Package{Path: "web", Name: "web"} }, "differs not in this checkout"},
		"a later snapshot took its file": {func(s *shop, o *observe.Observation) {
			later := *o
			later.Baseline, later.Overtaken, o.FilesReused = "shots/z.png", true, true
			s.attempts[0].Observations = append(s.attempts[0].Observations, later)
		}, "differs overwritten"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop()
			s.attempts = make([]observe.Attempt, 0, 9)
			c.then(s, s.fail(cart))
			snapshots := slices.DeleteFunc(s.review(t, Request{}).Snapshots, func(s outcome.Snapshot) bool { return s.Baseline == "shots/z.png" })
			state, reason, _ := strings.Cut(c.want, " ")
			got := snapshots[0]
			if len(snapshots) != 1 || string(got.State) != state || (got.Copy != nil) != (reason == "offered") || got.Copy == nil && !strings.Contains(got.Refusal, reason) {
				t.Errorf("%d snapshots, the first %s: %q", len(snapshots), got.State, got.Refusal)
			}
		})
	}
}

func TestPatterns(t *testing.T) {
	s := newShop()
	for _, name := range []string{"-home", "cart", "cart 2"} {
		s.fail(named(name))
	}
	review := s.review(t, Request{})
	all := []string{"-home", "cart", "cart 2"}
	for pattern, want := range map[string][]string{
		"cart": all[1:], "cart.png": all[1:2], "checkout › -home": all[:1], "checkout -home": all[:1], "cart-linux.png": all[1:2],
		"[firefox]": all, "shop.spec.ts": all, "fire": nil, "shop": nil, "linux": nil, "Cart": nil, "": nil,
		review.Snapshots[1].Selector: all[1:2], review.Set + ":6": all[1:], review.Set + ":1": all[:1], review.Set + ":": nil, review.Set + ":66": nil,
	} {
		if got := s.chosen(t, accept.Choice{Patterns: []string{pattern}}); !slices.Equal(got, want) {
			t.Errorf("%q chose %v, want %v", pattern, got, want)
		}
	}
	if selector := review.Snapshots[0].Selector; !strings.HasPrefix(selector, "home.png:") {
		t.Errorf("%s could be taken for an option", selector)
	}
	s.fail(named("late"))
	if got := s.chosen(t, accept.Choice{Patterns: []string{review.Set + ":7"}}); got != nil {
		t.Errorf("a set chose %v from results that have grown", got)
	}
}

func TestACauseTakesOnlySnapshotsWithNoOther(t *testing.T) {
	s := newShop()
	s.fail(named("a"), "c41f")
	s.fail(named("b"), "c41f", "7be01")
	s.fail(named("c"), "7be02")
	s.fail(named("d"))
	s.drift(named("e"), "c41f")
	for causes, want := range map[string][]string{"c41f": {"a", "e"}, "C41F 7be01": {"a", "b", "e"}, "7be01": nil, "7be0": nil, "c41": nil} {
		if got := s.chosen(t, accept.Choice{Causes: strings.Fields(causes)}); !slices.Equal(got, want) {
			t.Errorf("%s chose %v, want %v", causes, got, want)
		}
	}
	if got := s.review(t, Request{}).Snapshots[1].Causes; !slices.Equal(got, []string{"c41f", "7be01"}) {
		t.Errorf("two causes must never share an id, got %v", got)
	}
	for want, choice := range map[string]accept.Choice{"abcd": {All: true}, "e": {Patterns: []string{"e.png"}}, "abcd ": {Patterns: []string{"shop.spec.ts"}}} {
		if got := strings.Join(s.chosen(t, choice), ""); got != strings.TrimSpace(want) {
			t.Errorf("%+v chose %s", choice, got)
		}
	}
}

func TestARivalIsRefusedEvenIfOnlyItWasChosen(t *testing.T) {
	s := newShop()
	s.fail(named("one"))
	s.fail(named("two")).Baseline = "shots/one-linux.png"
	if refusal := s.review(t, Request{}).Snapshots[1].Refusal; !strings.HasSuffix(refusal, "checkout › one") {
		t.Errorf("got %q", refusal)
	}
}

func TestTheDigest(t *testing.T) {
	s := newShop()
	for i := range 19 {
		s.fail(named(fmt.Sprint("page ", i)), append([]string{"c41f"}, [][]string{nil, {"7be0"}, {"a2d9"}}[min(i/9, 1)+i/15]...)...)
	}
	s.drift(named("text"), "11aa")
	budgeted := s.drift(named("chart"), "22bb")
	budgeted.Budgeted, budgeted.Marks = true, &pixeldiff.Marks{Different: 3}
	s.drift(named("edges")).Change.Verdict.Kind = verdict.Noise
	s.fail(named("clock")).Result = observe.Unstable
	s.fail(named("gone"))
	s.files["/shop/shots/gone-linux.png"] = s.files["/shop/test-results/gone.png"]
	s.run.Commit = "there"
	want := `  19 snapshots differ, by 3 causes
    c41f  19  edit c41f · 9 have nothing else
    7be0   6  edit 7be0
    a2d9   4  edit a2d9
  1 snapshot passed, but changed, by 1 cause
    11aa  1  edit 11aa
  1 snapshot never held still
  1 snapshot changed within its pixel budget
  1 snapshot is already accepted
  these results come from commit there, and this checkout is at here
  review: sg show --serve
  accept the 9 that have only c41f: sg accept --cause c41f
  or run again and accept everything: pw -u
`
	if diff := cmp.Diff(want, s.review(t, Request{}).Digest); diff != "" {
		t.Error(diff)
	}
}

func TestAThousandCausesFitAScreenAndGitHubsLimit(t *testing.T) {
	s := newShop()
	for i := range 1000 {
		s.fail(named(fmt.Sprint(i, strings.Repeat("é", 200))), fmt.Sprintf("%04x", i))
	}
	const limit = 1 << 20
	for _, used := range []int{0, limit - 5000, limit - 10} {
		review := s.review(t, Request{SummaryBytes: &used})
		if fits := used < limit-10; used+len(review.Markdown) > limit || fits != strings.Contains(review.Markdown, "more causes") {
			t.Errorf("%d bytes after %d: %.300s", len(review.Markdown), used, review.Markdown)
		}
		if strings.Count(review.Digest, "\n") > 14 || !strings.Contains(review.Digest, "and 992 more causes, in 992 snapshots") {
			t.Error(review.Digest)
		}
	}
}

func TestResultsUnpackedTwiceCountOnce(t *testing.T) {
	s := newShop()
	s.fail(named("cart"), "c41f")
	once := s.review(t, Request{})
	stored := record.Record{Test: named("cart"), Run: &s.run.RunLink, Package: &s.run.Package, Snapshots: []record.Snapshot{*once.Snapshots[0].Stored}}
	twice := s.review(t, Request{Results: outcome.Results{Sources: []outcome.Source{{Folder: "/shop/copy", Record: stored}}, Runs: []record.Run{s.run}}})
	if twice.Digest != once.Digest || len(twice.Snapshots) != 1 {
		t.Error(twice.Digest)
	}
}
