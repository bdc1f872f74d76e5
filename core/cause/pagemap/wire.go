package pagemap

import "stepglass/core/image/raster"

// Browser is what drew a screenshot.
type Browser struct {
	// Name is "chromium", "firefox" or "webkit".
	Name    string `json:"browser"`
	Version string `json:"version"`
	// Platform is "linux", "darwin" or "win32".
	Platform string `json:"platform"`
}

// EmbedRequest goes with an image and what was collected in its page.
type EmbedRequest struct {
	Browser
	// Secrets are hidden wherever the page has them.
	Secrets []string `json:"secrets,omitempty"`
	// Collected may be given as the second input instead, which spares a host from parsing it.
	Collected *Collected `json:"collected,omitempty"`
}

// Embedded is the answer beside the new file.
type Embedded struct {
	// Note says why the image goes without a map.
	Note string `json:"note,omitempty"`
}

// Collected is a page as the script in it found it. Boxes are x, y, width and height
// in 64ths of a CSS pixel, from the screenshot's corner.
type Collected struct {
	// TooLarge is set, and there are no nodes, for a page past the limits.
	TooLarge bool `json:"tooLarge,omitempty"`
	// Width is that of the captured area, in CSS pixels.
	Width      float64     `json:"width"`
	PixelRatio float64     `json:"pixelRatio"`
	Viewport   raster.Size `json:"viewport"`
	// Dark is the preferred colour scheme.
	Dark        bool     `json:"dark,omitempty"`
	FailedFonts []string `json:"failedFonts,omitempty"`
	// Nodes are in the order of the flat tree.
	Nodes      []CollectedNode `json:"nodes"`
	Rules      []CollectedRule `json:"rules"`
	Properties []string        `json:"properties"`
	// Values starts with "".
	Values []string `json:"values"`
	// Styles are computed styles, each a list of indexes: a property, its value, the next property, and so on.
	Styles [][]int32 `json:"styles"`
}

// CollectedNode is an element, a pseudo-element such as "::before", a "#text", or a "::mask" drawn over the page.
type CollectedNode struct {
	Tag   string `json:"tag"`
	Depth int    `json:"depth,omitempty"`
	// Position is as in :nth-child().
	Position int       `json:"position,omitempty"`
	ID       string    `json:"id,omitempty"`
	TestID   string    `json:"testId,omitempty"`
	Classes  string    `json:"classes,omitempty"`
	Box      [4]int32  `json:"box,omitempty"`
	Clip     *[4]int32 `json:"clip,omitempty"`
	// Style is an index in styles.
	Style *int32 `json:"style,omitempty"`
	// Rules are indexes in rules, in the order of the sheets.
	Rules  []int32    `json:"rules,omitempty"`
	Source string     `json:"source,omitempty"`
	Text   string     `json:"text,omitempty"`
	Lines  [][4]int32 `json:"lines,omitempty"`
	// Away is set for what is outside the capture, cut off or masked. Its children are left out.
	Away bool `json:"away,omitempty"`
	// Hidden is set for a text whose words are withheld.
	Hidden bool `json:"hidden,omitempty"`
	// Cut is set for a text of which only the visible words are given.
	Cut bool `json:"cut,omitempty"`
	// Untyped is set where the style lacks sizes, because the browser gives them only after layout.
	Untyped bool `json:"untyped,omitempty"`
}

// CollectedRule is a style rule with the one of its selectors that matched.
type CollectedRule struct {
	// Selector is empty for a `style` attribute.
	Selector string `json:"selector"`
	// List is all of the rule's selectors, if it has several.
	List string `json:"list,omitempty"`
	// CSS is the declarations.
	CSS     string `json:"css"`
	Layered bool   `json:"layered,omitempty"`
	// Conditional is set inside a media query.
	Conditional bool `json:"conditional,omitempty"`
	// Computed marks the root's custom properties, which stand in for sheets that could not be read.
	Computed bool `json:"computed,omitempty"`
}
