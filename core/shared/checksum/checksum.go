// Package checksum is the hash behind keys, selectors and names. Those are stored, so its values must never change.
package checksum

import (
	"hash/fnv"
	"slices"
	"strings"
)

// Of is 64-bit FNV-1a.
func Of(data []byte) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write(data)
	return hash.Sum64()
}

// OfList ends each part with a zero byte, so that "a", "bc" is not "ab", "c".
func OfList(parts []string) uint64 {
	return Of([]byte(strings.Join(append(slices.Clip(parts), ""), "\x00")))
}
