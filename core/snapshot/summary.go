package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"stepglass/core/render/shell"
	"stepglass/core/render/term"
	"stepglass/core/render/text"
)

const listedGroups = 10

// Summarize counts each snapshot once, however many attempts or tests saw it.
func Summarize(request SummaryRequest) (Summary, error) {
	byState := map[State][]*Snapshot{}
	const passedOnRetry, varied, contested State = "passed-on-retry", "varied", "contested"
	counted := map[[2]string]bool{}
	for _, test := range request.Tests {
		for _, s := range Settle(test.Attempts) {
			state := s.State
			if s.PassedOnRetry {
				state = passedOnRetry
			} else if recorded := State(test.Recorded[s.Name]); state == Differs && (recorded == varied || recorded == contested) {
				state = recorded
			}
			if identity := [2]string{string(state), s.Baseline}; s.Baseline == "" || !counted[identity] {
				counted[identity] = true
				byState[state] = append(byState[state], s.Snapshot)
			}
		}
	}

	page := term.NewPage(request.Terminal, 2)
	groups := slices.DeleteFunc(GroupByChange(byState[Differs], func(s *Snapshot) *Finding { return s.Finding }),
		func(group []*Snapshot) bool { return len(group) < 2 })
	for _, group := range groups[:min(len(groups), listedGroups)] {
		page.Phrases(term.Plain, fmt.Sprintf("the same change in %d snapshots · %s · such as %s",
			len(group), group[0].Finding.Change.Verdict.Text, group[0].Name))
	}
	if more := len(groups) - listedGroups; more > 0 {
		page.Line(term.Plain, "and "+text.Count(more, "more group"))
	}
	note := func(count int, one, several string) {
		if count > 1 {
			one = several
		}
		if count > 0 {
			page.Line(term.Yellow, text.Count(count, "snapshot")+" "+one)
		}
	}
	note(len(byState[passedOnRetry]), "passed on retry", "passed on retry")
	note(len(byState[Unstable]), "never held still", "never held still")
	note(len(byState[varied]), "differed between attempts", "differed between attempts")
	note(len(byState[contested]), "differs from a baseline that another passed with", "differ from baselines that others passed with")
	fresh := "had no baseline"
	if request.Accept != nil && len(byState[Differs]) == 0 {
		fresh += " · add to another checkout with: " + request.Accept.Line()
	}
	note(len(byState[New]), fresh, fresh)
	offer := " · accept with: " + request.Playwright + " test --update-snapshots"
	if request.Accept != nil {
		offer += " · or without a re-run: " + request.Accept.Line()
	}
	note(len(byState[Differs]), "differs"+offer, "differ"+offer)
	return Summary{Text: page.String()}, nil
}

// Line is the command with these arguments, and with --from unless the default folder holds all the results.
func (c AcceptCommand) Line(arguments ...string) string {
	arguments = append([]string{"accept"}, arguments...)
	if slices.ContainsFunc(c.From, func(dir string) bool { return !strings.HasPrefix(dir+"/", "test-results/") }) {
		for _, dir := range c.From {
			arguments = append(arguments, "--from", shell.Path(dir))
		}
	}
	return c.Stepglass + " " + shell.Join(c.Shell, arguments...)
}

// GroupByChange puts items with the same change together, the largest group first.
// An item without a verdict is a group of its own.
func GroupByChange[T any](items []T, finding func(T) *Finding) (groups [][]T) {
	positions := map[string]int{}
	for _, item := range items {
		at := len(groups)
		if f := finding(item); f != nil && f.Change != nil {
			if _, seen := positions[f.Change.Fingerprint]; !seen {
				positions[f.Change.Fingerprint] = at
			}
			at = positions[f.Change.Fingerprint]
		}
		if at == len(groups) {
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], item)
	}
	slices.SortStableFunc(groups, func(a, b []T) int { return len(b) - len(a) })
	return groups
}
