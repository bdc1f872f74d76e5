package frompixels

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stepglass/core/cause"
	"stepglass/core/image/raster"
	images "stepglass/core/image/raster/rastertest"
)

func TestOrdinaryChangesOfTheCorpusGetTheirCauses(t *testing.T) {
	folder := filepath.Join(os.Getenv("STEPGLASS_CORPUS"), "changes")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("STEPGLASS_CORPUS names no folder with changes/")
	}
	open := func(name string) raster.Image {
		file, err := os.ReadFile(filepath.Join(folder, name+".png"))
		if err != nil {
			t.Fatal(err)
		}
		return images.Open(t, file)
	}
	const token, andMore = "color #0d6efd → #6f42c1", "…"
	keys := map[string]string{}
	// Each cause is given by the start of its text.
	for name, want := range map[string][]string{
		"token-table":           {token},
		"token-form":            {token},
		"token-and-badge":       {token, "color #dc3545 → #198754"},
		"token-and-faded-text":  {token, "color #6c757d → #eeeeee"},
		"token-and-price":       {"changed 9×12 at 590,137", token},
		"token-and-lost-button": {"changed 80×38 at 151,245", token},
		"striped-row":           {"41 px inserted at y=123", "color #f2f2f2 → #ffffff", "color #ffffff → #f2f2f2"},
		"banner-beside-sidebar": {"74 px inserted at y=72 · the rest of its column moved down"},
		"wider-sidebar":         {"content moved 40 px right", andMore},
		"label-in-form":         {"changed 378×76"},
		"label-in-settings":     {"changed 378×76"},
		"page-turned-dark":      {"color #ffffff → #14161a", andMore},
		"upgrade":               {"1 px removed at y=343", andMore},
	} {
		causes := causesOf(t, open(name+"-expected"), open(name+"-actual"))
		if want[len(want)-1] == andMore && len(causes) >= len(want) {
			causes, want = causes[:len(want)-1], want[:len(want)-1]
		}
		if !slices.EqualFunc(causes, want, func(c cause.Cause, start string) bool { return strings.HasPrefix(c.Text, start) }) {
			t.Errorf("%s: got %q, want %q", name, texts(causes), want)
		}
		for _, c := range causes {
			if key, seen := keys[c.Edit]; seen && key != c.Key {
				t.Errorf("%s: %s has another key than elsewhere", name, c.Edit)
			}
			keys[c.Edit] = c.Key
		}
	}
}
