package step

import "stepglass/core/steps/mask"

// Value gives the step's value, or the placeholder where that is typed text.
func (m *Masker) Value(s *Step) string {
	if m.secrets != nil && s.Verb.Types() && s.Value != "" {
		return mask.Placeholder
	}
	return s.Value
}
