package review

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"stepglass/core/render/text"
	"stepglass/core/snapshot"
)

// selector is a name for people, cut down to characters that no shell minds, and a hash for the program.
func selector(name string, identity ...string) string {
	hash := fnv.New64a()
	for _, part := range identity {
		_, _ = hash.Write(append([]byte(part), 0))
	}
	words := strings.FieldsFunc(name, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '.' && r != '_'
	})
	name = cmp.Or(strings.Join(words, "-"), "snapshot")
	return fmt.Sprintf("%s:%012x", name[:min(len(name), 40)], (hash.Sum64()^hash.Sum64()>>48)&(1<<48-1))
}

func jointSelector(items []*item) string {
	if len(items) == 1 {
		return items[0].Selector
	}
	members := make([]string, len(items))
	for i, it := range items {
		members[i] = it.Selector
	}
	slices.Sort(members)
	return selector(text.Count(len(items), "snapshot"), members...)
}

// choice is the patterns, and which of them chose something.
type choice struct {
	patterns []string
	used     map[string]bool
}

func newChoice(patterns []string) choice {
	c := choice{used: map[string]bool{}}
	for _, pattern := range patterns {
		c.used[pattern] = false
		// A page can give a thousand selectors, and those need no search.
		if hash := pattern[strings.LastIndexByte(pattern, ':')+1:]; len(hash) != 12 || hash == pattern || strings.Trim(hash, "0123456789abcdef") != "" {
			c.patterns = append(c.patterns, pattern)
		}
	}
	return c
}

func (c choice) takes(it *item, group, all string) bool {
	taken := len(c.used) == 0
	for _, selector := range []string{it.Selector, group, all} {
		if _, given := c.used[selector]; given && (it.Refusal == "" || selector == it.Selector) {
			c.used[selector], taken = true, true
		}
	}
	for _, pattern := range c.patterns {
		has := func(s string) bool { return pattern != "" && strings.Contains(s, pattern) }
		file := strings.TrimSuffix(pattern, ":"+strconv.Itoa(it.test.Line))
		// Playwright turns the spaces and signs in a name into dashes.
		asWritten := snapshot.IsImageName(pattern) && text.Alphanumeric(pattern) == text.Alphanumeric(it.snapshot.Name)
		// Every file and baseline has words such as "spec" or "chromium" in its path, so those count only when asked for by shape.
		if asWritten || has(it.snapshot.Name) || has(strings.Join(it.test.Titles, " › ")) || has(strings.Join(it.test.Titles, " ")) ||
			pattern == "["+it.test.Project+"]" || endsInPath(it.test.File, file) || endsInPath(it.snapshot.Baseline, pattern) {
			c.used[pattern], taken = true, true
		}
	}
	return taken
}

func endsInPath(file, pattern string) bool {
	return pattern != "" && strings.HasSuffix("/"+file, "/"+strings.TrimPrefix(strings.ReplaceAll(pattern, `\`, "/"), "./"))
}
