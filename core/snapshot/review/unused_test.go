package review

import (
	"slices"
	"strings"
	"testing"

	"stepglass/core/snapshot/observe"
	"stepglass/core/snapshot/record"
)

func TestWhichBaselinesAreProvenUnused(t *testing.T) {
	const folder = "tests/shop.spec.ts-snapshots/"
	const stale, orphan = folder + "old-firefox-linux.png", "tests/gone.spec.ts-snapshots/a-firefox-linux.png"
	both := []string{orphan, stale}
	for name, c := range map[string]struct {
		change func(*shop)
		want   []string
		// refusal is a part of it.
		refusal string
	}{
		"a whole run":                   {func(*shop) {}, both, ""},
		"a skipped test":                {func(s *shop) { s.attempt(named("b"), observe.Skipped) }, both[:1], ""},
		"a test that failed early":      {func(s *shop) { s.attempt(named("b"), observe.Failed).Observed = true }, both[:1], ""},
		"a test that failed softly":     {func(s *shop) { a := s.attempt(named("b"), observe.Failed); a.Observed, a.RanToEnd = true, true }, both, ""},
		"a baseline that was asked for": {func(s *shop) { s.attempts[0].Touched = []string{stale} }, both[:1], ""},
		"a spec that did not run":       {func(s *shop) { s.files["/shop/tests/gone.spec.ts"] = nil }, both[1:], ""},
		"a project that did not run": {func(s *shop) {
			s.run.Projects = append(s.run.Projects, observe.Project{Name: "old-firefox", TestDir: "tests", Patterns: []string{"tests/{testFileName}-snapshots/{projectName}-{platform}{ext}"}})
		}, both[:1], ""},
		"a skipped step": {func(s *shop) { s.attempts[0].SkippedPart = true }, both[:1], ""},
		"an edited spec": {func(s *shop) { s.run.Specs = map[string]string{"tests/shop.spec.ts": "as it ran"} }, both[:1], ""},
		"another config's spec, with the same folder of baselines": {func(s *shop) {
			s.run.Projects[0].TestDir, s.attempts[0].Test.File, s.files["/shop/visual/gone.spec.ts"] = "e2e", "e2e/shop.spec.ts", nil
			delete(s.files, "/shop/tests/shop.spec.ts")
			s.files["/shop/e2e/shop.spec.ts"] = nil
		}, both[1:], ""},
		"a project that only CI has": {func(s *shop) { s.files["/shop/"+folder+"used-Mobile-firefox-linux.png"] = nil }, both, ""},
		"a project that ignores snapshots": {func(s *shop) {
			s.run.Projects = append(s.run.Projects, observe.Project{Name: "smoke", TestDir: "tests", IgnoresSnapshots: true})
			s.attempt(with(named("a"), func(t *observe.Test) { t.Project = "smoke" }), observe.Passed)
		}, both, ""},
		"a run that compared nothing":    {func(s *shop) { s.attempts[0].Passes = nil }, nil, ""},
		"baselines among the sources":    {func(s *shop) { s.run.Projects[0].Patterns = []string{"tests/{arg}{ext}"} }, nil, ""},
		"baselines outside the checkout": {func(s *shop) { s.run.Projects[0].Patterns = []string{"../shots/{arg}{ext}"} }, nil, ""},
		"a filter":                       {func(s *shop) { s.run.Partial = "it was run with --grep" }, nil, "--grep"},
		"an interruption":                {func(s *shop) { s.run.Progress = record.Unfinished }, nil, "did not finish"},
		"a missing shard":                {func(s *shop) { s.run.Shard, s.run.Shards = 1, 2 }, nil, "shard 2 of 2"},
		"another commit":                 {func(s *shop) { s.run.Commit = "there" }, nil, "another commit"},
		"no register":                    {func(s *shop) { s.attempts[0].Observed = false }, nil, "which baselines it used"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop()
			s.run.Projects = []observe.Project{{Name: "firefox", TestDir: "tests", Patterns: []string{
				"tests/{testFileDir}/{testFileName}-snapshots/{arg}{-projectName}{-snapshotSuffix}{ext}",
			}}}
			for _, file := range []string{
				stale, orphan, folder + "used-firefox-linux.png", folder + "old-firefox-darwin.png", folder + "old-webkit-linux.png",
				folder + "old-firefox-linux.txt", "tests/fixtures/logo-firefox-linux.png", "../shots/a.png",
			} {
				s.files[strings.Replace("/shop/"+file, "/shop/..", "", 1)] = []byte(file)
			}
			s.attempt(named("a"), observe.Passed, observe.Pass{Baseline: folder + "used-firefox-linux.png"}).Observed = true
			c.change(s)
			report := s.review(t, Request{Unused: true}).Unused
			var got []string
			for _, baseline := range report.Baselines {
				got = append(got, baseline.Path)
			}
			if !slices.Equal(got, c.want) || !strings.Contains(report.Refusal, c.refusal) || (report.Refusal == "") != (c.refusal == "") {
				t.Errorf("got %v and %q", got, report.Refusal)
			}
		})
	}
}
