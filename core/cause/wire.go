package cause

import "stepglass/core/image/raster"

// Kind is what sort of edit a cause is. The first seven come from page maps, the others from pixels.
type Kind string

const (
	// Style is a CSS property or custom property with another value.
	Style Kind = "style"
	// Text is an element whose words changed.
	Text Kind = "text"
	// Added is an element that the baseline does not have.
	Added Kind = "added"
	// Removed is an element that only the baseline has.
	Removed Kind = "removed"
	// Moved is an element in another place among the others.
	Moved Kind = "moved"
	// Image is an element that shows another image file.
	Image Kind = "image"
	// Environment is another browser, system, viewport or font, with no difference in the page.
	Environment Kind = "environment"
	// Color is one colour that became another, with its blended edges.
	Color Kind = "color"
	// Shift is content that moved unchanged.
	Shift Kind = "shift"
	// Size is an edge of the image that grew or shrank.
	Size Kind = "size"
	// Noise is anti-aliasing, sub-pixel placement or faint rounding.
	Noise Kind = "noise"
	// Pixels is a change that nothing explains.
	Pixels Kind = "pixels"
)

// Cause is one edit that lies between two screenshots. A pair's causes account for every changed pixel.
type Cause struct {
	// ID is the start of the key: four digits, or more where two causes of one run would share them.
	ID string `json:"id"`
	// Key is 16 hex digits, equal for the same edit in any snapshot, viewport or shard.
	Key  string `json:"key"`
	Kind Kind   `json:"kind"`
	// Text is one line for people, which leads with the change. Its wording can change between releases.
	Text string `json:"text"`
	// Edit is the text without what only this snapshot has, such as how many elements it touched.
	Edit     string `json:"edit"`
	Property string `json:"property,omitempty"`
	From     string `json:"from,omitempty"`
	To       string `json:"to,omitempty"`
	// Element is a short selector, such as "td.total".
	Element  string `json:"element,omitempty"`
	Elements int    `json:"elements,omitempty"`
	// Regions are where it shows, in the actual image's coordinates, the most telling first, at most 100.
	Regions []raster.Box `json:"regions"`
}

// Findings is why two screenshots differ.
type Findings struct {
	// Causes is empty only for equal pixels. The one that a reader should see first comes first.
	Causes []Cause `json:"causes"`
	// MapNotes say why a page map was not used, such as "the expected image has no page map".
	MapNotes []string `json:"mapNotes,omitempty"`
	// Masks are selectors that cover the changed elements, for a page that does not hold still.
	Masks []string `json:"masks,omitempty"`
}
