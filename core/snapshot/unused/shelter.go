package unused

import (
	"slices"
	"strings"

	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/pattern"
)

// shelter holds globs by their folders, so that a file is held only against those above it.
type shelter map[string]map[pattern.Glob]bool

func (s shelter) add(globs []pattern.Glob) {
	for _, glob := range globs {
		folder := strings.ToLower(glob.Folder())
		if s[folder] == nil {
			s[folder] = map[pattern.Glob]bool{}
		}
		s[folder][glob] = true
	}
}

func (s shelter) covers(file string) bool {
	for folder := disk.Dir(strings.ToLower(file)); ; folder = disk.Dir(folder) {
		for glob := range s[folder] {
			if glob.Matches(file) {
				return true
			}
		}
		if folder == disk.Dir(folder) {
			return false
		}
	}
}

// deviceWords are what projects tend to be called after.
var deviceWords = []string{"chrom", "firefox", "webkit", "safari", "edge", "mobile", "tablet", "desktop", "phone", "ipad", "pixel", "android"}

// ofAbsentProjects finds the files of a project that this config did not have, as when it exists only in CI. Each is a used
// baseline's path with some words put in, which name a browser or a device, or are put into several.
func ofAbsentProjects(files []string, used map[string]bool) map[string]bool {
	byWords := map[string][]string{}
	for _, file := range files {
		lower := strings.ToLower(file)
		name := strings.LastIndexByte(lower, '/')
		for from := name + 1; from < len(lower); from++ {
			for to := from + 2; lower[from] == '-' && to < len(lower); to++ {
				if (lower[to] == '-' || lower[to] == '.') && used[lower[:from]+lower[to:]] {
					byWords[lower[from:to]] = append(byWords[lower[from:to]], file)
				}
			}
		}
	}
	theirs := map[string]bool{}
	for words, sharing := range byWords {
		if len(sharing) > 1 || slices.ContainsFunc(deviceWords, func(word string) bool { return strings.Contains(words, word) }) {
			for _, file := range sharing {
				theirs[file] = true
			}
		}
	}
	return theirs
}
