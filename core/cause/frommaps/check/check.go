// Package check holds edits against the two images: which of them show, and which changed pixels none accounts for.
//
// Each pixel of the actual image is compared with the one that the maps say it came from. A difference is put down to an
// edit only if that edit draws there, and to a change of colour only if the pixel changed in that direction.
package check

import (
	"stepglass/core/cause/frommaps/edits"
	"stepglass/core/image/raster"
)

// Result is what the pixels say of a list of edits.
type Result struct {
	// Painted counts, for each edit, the pixels that it changed other than by moving them.
	Painted map[*edits.Edit]int
	// Pushed has the edits that changed a box where pixels changed.
	Pushed map[*edits.Edit]bool
	// Moved counts the visible elements that are somewhere else.
	Moved int
	// Strained lists the new nodes whose boxes changed for no known reason.
	Strained []int32
	// Leftovers are the changed pixels that nothing accounts for, from the top down.
	Leftovers []*Leftover
}

// Leftover is the unexplained pixels of one node.
type Leftover struct {
	// Node is the new node that draws there.
	Node   int32
	Box    raster.Box
	Pixels int
	// Print is equal for the same change of the same pixels of a node, wherever the node is.
	Print uint64
	// Foreign is set for an image, a canvas or the like.
	Foreign bool
	// Harsh is set once a pixel has changed by more than anti-aliasing could.
	Harsh bool

	// The first pixel, from which the others are measured.
	x, y int
}

// Edits reads both images once. They must have one scale.
func Edits(list *edits.List, expected, actual raster.Image) (*Result, error) {
	result := &Result{Painted: map[*edits.Edit]int{}, Pushed: map[*edits.Edit]bool{}}
	boxes := compareBoxes(list)
	s, err := newScan(list, boxes, expected, actual, result)
	if err == nil {
		err = s.run()
	}
	if err != nil {
		return nil, err
	}
	boxes.conclude(s, result)
	return result, nil
}
