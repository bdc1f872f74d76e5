package label

// Style is how much of Playwright's wording a label keeps.
type Style string

const (
	// Trimmed is such as `Click "Accept trial"`. It is the default.
	Trimmed Style = "trimmed"
	// Raw is Playwright's full title.
	Raw Style = "raw"
)
