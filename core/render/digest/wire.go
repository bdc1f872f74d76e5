package digest

import "stepglass/core/render/shell"

// Commands says how to write the commands that are offered, so that each works where it is printed.
type Commands struct {
	// Stepglass is how the user runs it, such as "npx --no stepglass". Without it, none of its commands is offered.
	Stepglass string `json:"stepglass,omitempty"`
	// Folder is where to change to first, if the commands would not work where the user is.
	Folder string `json:"folder,omitempty"`
	// From are the results folders, relative to where the command runs, with forward slashes.
	From  []string      `json:"from,omitempty"`
	Shell shell.Dialect `json:"shell,omitempty"`
	// Runner and Update are the test runner's program and arguments that rewrite every baseline, if it has such.
	Runner string   `json:"runner,omitempty"`
	Update []string `json:"update,omitempty"`
	// Locator is the runner's function that makes a mask from a selector, such as "page.locator".
	Locator string `json:"locator,omitempty"`
}

// Outline is a digest's words, with every cause, for a page to lay out.
type Outline struct {
	Sections []OutlineSection `json:"sections"`
	Notes    []string         `json:"notes"`
}

// OutlineSection is a headline over its causes, the commonest first.
type OutlineSection struct {
	Headline string       `json:"headline"`
	Rows     []OutlineRow `json:"rows"`
}

// OutlineRow is one cause.
type OutlineRow struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	// Count is the section's snapshots that have it.
	Count int `json:"count"`
	// Remark follows the text, and is such as " · 9 have nothing else".
	Remark string `json:"remark,omitempty"`
}
