// Package accept chooses snapshots from an outcome as the user asks. Whether each can be accepted is the outcome's to say.
package accept

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stepglass/core/cause"
	"stepglass/core/render/text"
	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/outcome"
	"stepglass/core/snapshot/record"
)

// SetSelector is the start of a selector for any set of these snapshots. After it and a colon comes one hex digit for
// each four snapshots, whose lowest bit is the first of them. So a thousand fit a command that Windows can run.
func SetSelector(snapshots []outcome.Snapshot) string {
	members := make([]string, len(snapshots))
	for i := range snapshots {
		members[i] = snapshots[i].Selector
	}
	return outcome.Selector("set", members...)
}

// Choose takes nothing for an empty choice.
func Choose(choice Choice, snapshots []outcome.Snapshot) (chosen Chosen) {
	byPattern := chosen.matchPatterns(choice.Patterns, snapshots)
	named := chosen.resolveCauses(choice.Causes, snapshots)
	drifting, mixed := 0, 0
	for i := range snapshots {
		s := &snapshots[i]
		isNamed := func(c cause.Cause) bool { return named[c.Key] }
		switch {
		case len(choice.Patterns) > 0 && !byPattern[i]:
		case len(choice.Causes) > 0 && !slices.ContainsFunc(s.Details, isNamed):
		case len(choice.Causes) > 0 && slices.ContainsFunc(s.Details, func(c cause.Cause) bool { return !isNamed(c) }):
			if s.Copy != nil {
				mixed++
			}
		// A failure that did not count is no decision of the user's, unless they name it.
		case len(choice.Causes) > 0 && s.State == record.Superseded:
		case len(choice.Patterns)+len(choice.Causes) > 0 || choice.All && s.State != record.Drifted:
			chosen.Snapshots = append(chosen.Snapshots, i)
		case choice.All && s.IsDrifting():
			drifting++
		}
	}
	if mixed > 0 {
		chosen.Notes = append(chosen.Notes, "left alone: "+text.Count(mixed, "snapshot")+" with another cause too")
	}
	if drifting > 0 {
		chosen.Notes = append(chosen.Notes, "left alone: "+text.Count(drifting, "snapshot")+" that passed with drift, which is accepted only by name or cause")
	}
	return chosen
}

// resolveCauses gives the keys that the ids stand for.
func (c *Chosen) resolveCauses(ids []string, snapshots []outcome.Snapshot) map[string]bool {
	named := map[string]bool{}
	for _, id := range ids {
		var keys []string
		for i := range snapshots {
			for _, each := range snapshots[i].Details {
				if len(id) >= cause.ShortestID && strings.HasPrefix(each.Key, strings.ToLower(id)) && !slices.Contains(keys, each.Key) {
					keys = append(keys, each.Key)
				}
			}
		}
		switch len(keys) {
		case 0:
			c.Problems = append(c.Problems, fmt.Sprintf("no snapshot has the cause %q", id))
		case 1:
			named[keys[0]] = true
		default:
			c.Problems = append(c.Problems, fmt.Sprintf("%q is the start of %d causes' ids here; give more of its digits", id, len(keys)))
		}
	}
	return named
}

func (c *Chosen) matchPatterns(patterns []string, snapshots []outcome.Snapshot) map[int]bool {
	bySelector := map[string]int{}
	for i := range snapshots {
		bySelector[snapshots[i].Selector] = i
	}
	set := SetSelector(snapshots) + ":"
	taken := map[int]bool{}
	for _, pattern := range patterns {
		var found []int
		if at, isSelector := bySelector[pattern]; isSelector {
			found = []int{at}
		} else if bits, isSet := strings.CutPrefix(pattern, set); isSet {
			found = membersOf(bits, len(snapshots))
		} else {
			for i := range snapshots {
				if fits(&snapshots[i], pattern) {
					found = append(found, i)
				}
			}
		}
		for _, i := range found {
			taken[i] = true
		}
		if len(found) == 0 {
			c.Problems = append(c.Problems, text.Printable(`no snapshot matches "`+text.Cut(pattern, 200)+`"`))
		}
	}
	return taken
}

// membersOf gives nothing for digits that were cut short or mistyped.
func membersOf(digits string, count int) (members []int) {
	if len(digits) != (count+3)/4 || strings.Trim(digits, "0123456789abcdef") != "" {
		return nil
	}
	for i := range count {
		if digit, _ := strconv.ParseUint(digits[i/4:i/4+1], 16, 8); digit>>(i%4)&1 == 1 {
			members = append(members, i)
		}
	}
	return members
}

func fits(s *outcome.Snapshot, pattern string) bool {
	has := func(words string) bool { return pattern != "" && strings.Contains(words, pattern) }
	test := s.Owner
	// Playwright turns the spaces and signs in a name into dashes.
	asWritten := disk.IsImageName(pattern) && text.Alphanumeric(pattern) == text.Alphanumeric(s.Name)
	if asWritten || has(s.Name) || has(strings.Join(test.Titles, " › ")) || has(strings.Join(test.Titles, " ")) ||
		endsInPath(s.Stored.Baseline, pattern) || endsInPath(s.Baseline, pattern) {
		return true
	}
	// Every file has words such as "spec" in its path, so it counts only when asked for whole. Neither names a drifted snapshot.
	return s.State != record.Drifted && (pattern == "["+test.Project+"]" || endsInPath(test.File, strings.TrimSuffix(pattern, ":"+strconv.Itoa(test.Line))))
}

func endsInPath(file, pattern string) bool {
	return pattern != "" && strings.HasSuffix("/"+file, "/"+strings.TrimPrefix(disk.Slashed(pattern), "./"))
}
