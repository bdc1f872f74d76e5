// Package cause is what the ways of explaining a change have in common. Package find chooses among them.
package cause

import (
	"fmt"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
	"stepglass/core/shared/checksum"
)

// ShortestID is how many digits of its key a cause is known by.
const ShortestID = 4

// Screenshot is an image with the file that it was read from, which may hold a page map.
type Screenshot struct {
	Image raster.Image
	File  []byte
}

// Open checks the file as [raster.Open] does.
func Open(name string, file []byte) (Screenshot, error) {
	image, err := raster.Open(name, file)
	return Screenshot{image, file}, err
}

// Identified gives the cause its key and id. Accepting one snapshot by a cause accepts the others that have it,
// so the identity must be equal only where a person who has seen one would not need to see the next.
func (c Cause) Identified(identity ...string) Cause {
	hash := checksum.OfList(append([]string{string(c.Kind)}, identity...))
	c.Key = fmt.Sprintf("%016x", kernel.Mix(hash, uint64(len(identity))))
	c.ID = c.Key[:ShortestID]
	return c
}
