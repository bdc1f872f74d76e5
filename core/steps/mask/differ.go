package mask

import (
	"slices"
	"strings"
)

// Differs stands for a received secret that is not the expected one, where the two would read the same.
const Differs = Placeholder + " (differs)"

// markDifferences takes sorted replacements that do not touch.
func markDifferences(text string, found []replacement) {
	// By an expected value as it will read, the secrets in it.
	var expected map[string][]string
	next := 0
	for at, line := range lines(text) {
		first := next
		for next < len(found) && found[next].end <= at+len(line) {
			next++
		}
		if first == next || found[first].start < at {
			continue
		}
		label := strings.TrimLeft(text[at:found[first].start], " ")
		isExpected := strings.HasPrefix(label, "Expected") || strings.HasPrefix(label, "- ")
		if !isExpected && !strings.HasPrefix(label, "Received") && !strings.HasPrefix(label, "+ ") {
			continue
		}
		reading := label[1:]
		if label[1] != ' ' {
			_, reading, _ = strings.Cut(label, ":")
		}
		pieces := []string{strings.TrimLeft(reading, " ")}
		var secrets []string
		for i := first; i < next; i++ {
			end := at + len(line)
			if i+1 < next {
				end = found[i+1].start
			}
			pieces, secrets = append(pieces, text[found[i].end:end]), append(secrets, text[found[i].start:found[i].end])
		}
		reading = strings.Join(pieces, Placeholder)
		if isExpected {
			if expected == nil {
				expected = map[string][]string{}
			}
			expected[reading] = secrets
		} else if others := expected[reading]; len(others) == len(secrets) && !slices.Equal(others, secrets) {
			for i, secret := range secrets {
				if secret != others[i] {
					found[first+i].with = Differs
				}
			}
		}
	}
}
