// Package find says why two screenshots differ.
package find

import (
	"errors"
	"fmt"
	"slices"

	"stepglass/core/cause"
	"stepglass/core/cause/frommaps"
	"stepglass/core/cause/frommaps/edits"
	"stepglass/core/cause/frompixels"
	"stepglass/core/cause/pagemap"
	"stepglass/core/cause/pagemap/parcel"
	"stepglass/core/image/verdict"
)

// Causes needs nothing but the two files, so it works the same in a run, after a merge and across git history.
func Causes(expected, actual cause.Screenshot, change verdict.Change) (cause.Findings, error) {
	if change.Verdict.Kind == verdict.Identical {
		return cause.Findings{}, nil
	}
	old, new, notes := readMaps(expected, actual)
	if old != nil && new != nil && old.Scale == new.Scale {
		found, err := frommaps.Causes(frommaps.Screenshot{Image: expected.Image, Map: old}, frommaps.Screenshot{Image: actual.Image, Map: new}, change.Fingerprint)
		if errors.Is(err, edits.ErrTooComplex) {
			notes = append(notes, err.Error())
		} else if err != nil || saysMore(found.Causes, change.Verdict.Kind) {
			return found, err
		}
	}

	found := cause.Findings{Causes: frompixels.Of(change)}
	switch {
	case new != nil:
		found = frommaps.Locate(new, found.Causes)
	case old != nil:
		found = frommaps.Locate(old, found.Causes)
	}
	if old != nil && new != nil && old.Scale != new.Scale {
		found.Causes = slices.Insert(found.Causes, 0, frommaps.Environment(old, new, actual.Image.Size()))
	}
	found.MapNotes = notes
	return found, nil
}

// saysMore is false where the maps name nothing, and the pixels alone show the change to be noise or rounding.
func saysMore(causes []cause.Cause, kind verdict.Kind) bool {
	return slices.ContainsFunc(causes, func(c cause.Cause) bool {
		return kind != verdict.Noise || c.Kind != cause.Pixels && c.Kind != cause.Noise
	})
}

// readMaps gives nil for a map that cannot be used. Two images that never had one need no note.
func readMaps(expected, actual cause.Screenshot) (old, new *pagemap.Map, notes []string) {
	old, oldErr := pagemap.Read(expected.File)
	new, newErr := pagemap.Read(actual.File)
	note := func(image string, err, otherErr error) {
		switch {
		case err == nil:
		case !errors.Is(err, parcel.ErrMissing):
			notes = append(notes, fmt.Sprintf("the %s image's page map %v", image, err))
		case otherErr == nil:
			notes = append(notes, fmt.Sprintf("the %s image has no page map", image))
		}
	}
	note("expected", oldErr, newErr)
	note("actual", newErr, oldErr)
	return old, new, notes
}
