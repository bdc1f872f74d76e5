package accept

import (
	"fmt"
	"strings"

	"stepglass/core/render/text"
)

// Tally is the line that ends `accept`.
func Tally(request TallyRequest) (Text, error) {
	phrases := []string{text.Count(request.Written, "snapshot") + " accepted"}
	if request.DryRun {
		phrases[0] = "dry run: " + text.Count(request.Written, "snapshot") + " would be accepted"
	}
	add := func(count int, words string) {
		if count > 0 {
			phrases = append(phrases, fmt.Sprint(count, " ", words))
		}
	}
	add(request.Kept, "already up to date")
	add(request.Skipped, "skipped")
	add(request.Refused, "refused")
	return Text{strings.Join(phrases, " · ") + "\n"}, nil
}
