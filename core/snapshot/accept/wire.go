package accept

// Choice says which snapshots to take. With both patterns and causes, a snapshot must fit both.
type Choice struct {
	// All takes every snapshot but those that drifted.
	All bool `json:"all,omitempty"`
	// Patterns are each a part of a name or test title, a test file, a baseline, "[project]" or a selector.
	Patterns []string `json:"patterns,omitempty"`
	// Causes are ids. They take the snapshots that have no cause but these.
	Causes []string `json:"causes,omitempty"`
}

// Chosen is what a choice takes.
type Chosen struct {
	// Snapshots are indexes into the outcome's.
	Snapshots []int `json:"snapshots"`
	// Problems name each pattern or cause that fits nothing.
	Problems []string `json:"problems"`
	// Notes say what was left alone that the user may have expected.
	Notes []string `json:"notes"`
}

// TallyRequest counts what `accept` did.
type TallyRequest struct {
	Written int  `json:"written"`
	Kept    int  `json:"kept"`
	Refused int  `json:"refused"`
	Skipped int  `json:"skipped"`
	DryRun  bool `json:"dryRun,omitempty"`
}

// Text is ready to write out.
type Text struct {
	Text string `json:"text"`
}
