package edits

import (
	"slices"
	"strconv"
	"strings"

	"stepglass/core/cause"
	"stepglass/core/cause/pagemap"
)

var properNames = map[string]string{
	"chromium": "Chromium", "firefox": "Firefox", "webkit": "WebKit", "darwin": "macOS", "linux": "Linux", "win32": "Windows",
}

func proper(name string) string {
	if known, ok := properNames[name]; ok {
		return known
	}
	return name
}

// Environment gives nil for two that are the same.
func Environment(old, new pagemap.Environment) *Edit {
	var from, to, parts []string
	differ := func(subject, before, after string) {
		if before != after {
			from, to, parts = append(from, before), append(to, after), append(parts, subject+before+" → "+after)
		}
	}
	if old.Browser != new.Browser {
		before, after := describeBrowsers(old.Browser, new.Browser)
		differ("", before, after)
	}
	differ("viewport ", old.Viewport.String(), new.Viewport.String())
	scale := func(e pagemap.Environment) string { return strconv.FormatFloat(float64(e.Scale)/1000, 'f', -1, 64) }
	differ("scale ", scale(old), scale(new))
	scheme := map[bool]string{false: "light", true: "dark"}
	differ("color scheme ", scheme[old.Dark], scheme[new.Dark])
	for _, font := range new.FailedFonts {
		if !slices.Contains(old.FailedFonts, font) {
			parts = append(parts, "font "+quote(font)+" failed to load")
		}
	}
	for _, font := range old.FailedFonts {
		if !slices.Contains(new.FailedFonts, font) {
			parts = append(parts, "font "+quote(font)+" had failed to load for the baseline")
		}
	}
	if parts == nil {
		return nil
	}
	return &Edit{
		Cause:    cause.Cause{Kind: cause.Environment, Edit: strings.Join(parts, ", "), From: strings.Join(from, ", "), To: strings.Join(to, ", ")},
		Identity: parts,
	}
}

// describeBrowsers gives "Chromium 141 on macOS" and "156 on Linux".
func describeBrowsers(old, new pagemap.Browser) (before, after string) {
	before, _, _ = strings.Cut(old.Version, ".")
	after, _, _ = strings.Cut(new.Version, ".")
	if before == after && old.Version != new.Version {
		before, after = old.Version, new.Version
	}
	before = proper(old.Name) + " " + before
	if old.Name != new.Name {
		after = proper(new.Name) + " " + after
	}
	if old.Platform != new.Platform {
		before, after = before+" on "+proper(old.Platform), after+" on "+proper(new.Platform)
	}
	return before, after
}
