package edits

import (
	"slices"
	"testing"

	"stepglass/core/cause/pagemap"
)

func TestEachDifferenceIsNamedAndKeyed(t *testing.T) {
	edit := Environment(pagemap.Environment{Scale: 1000}, pagemap.Environment{Scale: 2000, Dark: true, FailedFonts: []string{"Inter"}})
	if want := `scale 1 → 2, color scheme light → dark, font "Inter" failed to load`; edit.Edit != want {
		t.Errorf("got %q", edit.Edit)
	}
	if want := []string{"scale 1 → 2", "color scheme light → dark", `font "Inter" failed to load`}; !slices.Equal(edit.Identity, want) {
		t.Errorf("got %q", edit.Identity)
	}
}
