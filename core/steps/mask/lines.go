package mask

import (
	"iter"
	"strings"
)

// lines gives each line's position, and the line without its ending.
func lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		at := 0
		for line := range strings.Lines(text) {
			if !yield(at, strings.TrimRight(line, "\r\n")) {
				return
			}
			at += len(line)
		}
	}
}

// unquoted gives the position of a value that ends at end, less any quotes around it.
func unquoted(value string, end int) (int, int) {
	if len(value) >= 2 && value[0] == '"' && value[len(value)-1] == '"' {
		return end - len(value) + 1, end - 1
	}
	return end - len(value), end
}
