package mask

import (
	"cmp"
	"slices"
	"strings"
)

type span struct{ start, end int }

type replacement struct {
	span
	with string
}

type spans []span

func (s *spans) add(start, end int) {
	if end > start {
		*s = append(*s, span{start, end})
	}
}

// merged gives one replacement for each run of spans that touch.
func (s *spans) merged() (runs []replacement) {
	slices.SortFunc(*s, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	for _, next := range *s {
		if last := len(runs) - 1; last >= 0 && next.start <= runs[last].end {
			runs[last].end = max(runs[last].end, next.end)
		} else {
			runs = append(runs, replacement{next, Placeholder})
		}
	}
	return runs
}

func replace(text string, found []replacement) string {
	if len(found) == 0 {
		return text
	}
	var out strings.Builder
	out.Grow(len(text) + len(Placeholder))
	done := 0
	for _, secret := range found {
		out.WriteString(text[done:secret.start])
		out.WriteString(secret.with)
		done = secret.end
	}
	out.WriteString(text[done:])
	return out.String()
}
