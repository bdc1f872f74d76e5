package record

import (
	"slices"

	"stepglass/core/snapshot/observe"
)

// Compares reports whether an attempt's snapshot assertions meant anything.
func (r *Run) Compares(a *observe.Attempt) bool {
	return !slices.ContainsFunc(r.Projects, func(p observe.Project) bool { return p.IgnoresSnapshots && p.Name == a.Test.Project })
}
