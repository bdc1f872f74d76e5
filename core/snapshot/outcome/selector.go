package outcome

import (
	"cmp"
	"fmt"
	"strings"

	"stepglass/core/shared/checksum"
)

// Selector is a name for people, cut down to characters that no shell minds, and a hash for the program.
func Selector(name string, identity ...string) string {
	hash := checksum.OfList(identity)
	words := strings.FieldsFunc(name, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '.' && r != '_'
	})
	name = cmp.Or(strings.Join(words, "-"), "snapshot")
	return fmt.Sprintf("%s:%012x", name[:min(len(name), 40)], (hash^hash>>48)&(1<<48-1))
}
