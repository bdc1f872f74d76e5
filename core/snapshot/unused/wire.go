package unused

// Report is the baselines that no test uses.
type Report struct {
	// Refusal says why the results cannot prove that of any baseline.
	Refusal   string     `json:"refusal,omitempty"`
	Baselines []Baseline `json:"baselines"`
	// Spared counts those that no test was seen to use, but that a test which was skipped, failed or left out may use.
	Spared int `json:"spared,omitempty"`
}

// Baseline is one that no test uses. Its paths are relative to the working directory.
type Baseline struct {
	Path string `json:"path"`
	// RenamedTo is a new baseline with the same pixels.
	RenamedTo string `json:"renamedTo,omitempty"`
	// File is the real, absolute path to remove.
	File string `json:"file"`
}
