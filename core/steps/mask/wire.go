package mask

// Learned is what a run has shown so far. A host gathers it from its environment and from findSecrets.
type Learned struct {
	// Secrets are hidden wherever they stand.
	Secrets []string `json:"secrets,omitempty"`
	// Typed is hidden where it is a field's value. Only a test with errors needs it.
	Typed []string `json:"typed,omitempty"`
	// TypedUnknown says that text was typed which Playwright did not report.
	TypedUnknown bool `json:"typedUnknown,omitempty"`
}

// TextsRequest holds texts that may have ANSI codes in them.
type TextsRequest struct {
	Secrets []string `json:"secrets"`
	Texts   []string `json:"texts"`
}

// Texts has one text for each of the request's.
type Texts struct {
	Texts []string `json:"texts"`
}

// Spellings has, for each of the request's texts, the secrets in it as they are spelt there, less any ANSI codes.
type Spellings struct {
	Found [][]string `json:"found"`
}
