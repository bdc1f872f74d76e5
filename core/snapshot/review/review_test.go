package review

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stepglass/core/image/verdict"
	"stepglass/core/snapshot"
	"stepglass/core/snapshot/record"
)

func source(name, fingerprint string) Source {
	return Source{Record: record.Record{
		Test: record.Test{ID: name, Project: "firefox", File: "tests/shop.spec.ts", Titles: []string{"checkout", name}},
		Snapshots: []record.Snapshot{{
			Name: name + ".png", State: record.Differs,
			Files:   snapshot.Files{Baseline: "shots/" + name + "-linux.png", Actual: "a.png", ActualSHA256: name},
			Finding: snapshot.Finding{Change: &verdict.Change{Fingerprint: fingerprint}},
		}},
	}}
}

func chosen(sources []Source, patterns ...string) (indexes []int) {
	listing, _ := List(ListRequest{Sources: sources, Patterns: patterns})
	for _, group := range listing.Groups {
		for _, entry := range group.Entries {
			indexes = append(indexes, entry.Source)
		}
	}
	slices.Sort(indexes)
	return indexes
}

func TestPatterns(t *testing.T) {
	sources := []Source{source("cart", "x"), source("cart 2", "x"), source("-home", "y")}
	listing, _ := List(ListRequest{Sources: sources})
	for pattern, want := range map[string][]int{
		"cart": {0, 1}, "cart.png": {0}, "checkout › -home": {2}, "checkout -home": {2}, "cart-linux.png": {0},
		"[firefox]": {0, 1, 2}, "shop.spec.ts": {0, 1, 2}, "fire": nil, "shop": nil, "linux": nil, "Cart": nil, "": nil,
		listing.Selector: {0, 1, 2}, listing.Groups[0].Selector: {0, 1}, listing.Groups[0].Entries[0].Selector: {0},
	} {
		if got := chosen(sources, pattern); !slices.Equal(got, want) {
			t.Errorf("%q chose %v, want %v", pattern, got, want)
		}
	}
	if selector := listing.Groups[1].Selector; !strings.HasPrefix(selector, "home.png:") {
		t.Errorf("%s could be taken for an option", selector)
	}
	if got := chosen(append(sources, source("late", "x")), listing.Groups[0].Selector, listing.Selector); got != nil {
		t.Errorf("selectors chose %v from a group that has grown", got)
	}
}

func TestARivalIsRefusedEvenIfOnlyItWasChosen(t *testing.T) {
	sources := []Source{source("one", "x"), source("two", "x")}
	sources[1].Record.Snapshots[0].Baseline = sources[0].Record.Snapshots[0].Baseline
	listing, _ := List(ListRequest{Sources: sources, Patterns: []string{"two"}})
	if refusal := listing.Groups[0].Entries[0].Refusal; !strings.HasSuffix(refusal, "checkout › one") {
		t.Errorf("got %q", refusal)
	}
}

func TestCellKeepsTextAsText(t *testing.T) {
	got := cell("a|b\n<img> `c` [d](http://e) *f* @g &amp; \\")
	want := `a\|b &lt;img&gt; \` + "`c\\`" + ` \[d\](http:<!---->/<!---->/e) \*f\* <!---->@<!---->g &amp;amp; \\`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestStepSummaryStaysWithinGitHubsLimit(t *testing.T) {
	var sources []Source
	for i := range 5000 {
		sources = append(sources, source(fmt.Sprint(i, strings.Repeat("é", 200)), fmt.Sprint(i)))
	}
	for _, used := range []int{0, summaryLimitBytes - 5000, summaryLimitBytes - 400, summaryLimitBytes - 10} {
		summary, _ := StepSummary(StepSummaryRequest{Sources: sources, UsedBytes: used})
		if used+len(summary.Text) > summaryLimitBytes {
			t.Errorf("%d bytes after %d", len(summary.Text), used)
		}
		if fits := used < summaryLimitBytes-10; fits != (strings.Contains(summary.Text, "more groups") && strings.Contains(summary.Text, "--all")) {
			t.Errorf("after %d bytes: %.300s", used, summary.Text)
		}
	}
}
