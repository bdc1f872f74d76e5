// Package pattern works out where baselines lie from a project's path patterns. See observe.Project.
package pattern

import (
	"path"
	"strings"

	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/observe"
)

// Glob is a path in which [anyText] stands for any text, slashes included.
type Glob string

// No path holds this byte, so a file's name cannot be taken for a wildcard.
const anyText = "\x00"

// Place is what is known of the test that uses a pattern. What is left out can be anything.
type Place struct {
	Project  *observe.Project
	Platform string
	// SpecFile is relative to the package.
	SpecFile string
	// AnyFolder keeps only the spec's name, for one that is not under the project's folder.
	AnyFolder bool
}

// Uses reports whether a pattern has a token, or with "testFile" any of those that name the file.
func Uses(pattern, token string) bool {
	if token == "testFile" {
		return Uses(pattern, "testFileName") || Uses(pattern, "testFileBaseName") || Uses(pattern, "testFilePath")
	}
	return strings.Contains(pattern, token+"}")
}

// Expand fills in what the place tells.
func Expand(pattern string, place Place) Glob {
	values := map[string]string{
		"projectName": fitForFileName(place.Project.Name), "arg": anyText, "ext": "." + anyText, "testName": anyText,
		"platform": anyText, "snapshotSuffix": anyText,
		"testFileDir": anyText, "testFileName": anyText, "testFileBaseName": anyText, "testFilePath": anyText,
	}
	if place.Platform != "" {
		values["platform"], values["snapshotSuffix"] = place.Platform, place.Platform
	}
	if place.SpecFile != "" {
		// The padding gives both paths room to climb out of the package.
		const padding = "/a/b/c/d/e/f/g/h"
		file := disk.Relative(path.Join(padding, place.Project.TestDir), path.Join(padding, place.SpecFile))
		folder, name := path.Split(file)
		values["testFilePath"], values["testFileDir"] = file, strings.TrimSuffix(folder, "/")
		values["testFileName"], values["testFileBaseName"] = name, strings.TrimSuffix(name, path.Ext(name))
		if place.AnyFolder {
			values["testFilePath"], values["testFileDir"] = anyText+name, anyText
		}
	}
	var out strings.Builder
	// An empty folder at the start must not make the path absolute.
	if !disk.IsAbsolute(pattern) {
		out.WriteString("./")
	}
	for {
		literal, rest, opened := strings.Cut(pattern, "{")
		token, after, closed := strings.Cut(rest, "}")
		out.WriteString(literal)
		if !opened {
			return Glob(path.Clean(out.String()))
		}
		sign := ""
		if _, known := values[token]; !known && token != "" {
			sign, token = token[:1], token[1:]
		}
		value, known := values[token]
		switch {
		case !known || !closed:
			out.WriteString("{")
			after = rest
		// A test can lie directly in its folder, so the slash after an unknown folder may not be there.
		case token == "testFileDir" && value == anyText:
			out.WriteString(sign + anyText)
			after = strings.TrimPrefix(after, "/")
		case value != "" || token == "testFileDir":
			out.WriteString(sign + value)
		}
		pattern = after
	}
}

// ProjectSuffix is what {-projectName} becomes.
func ProjectSuffix(name string) string {
	if name == "" {
		return ""
	}
	return "-" + fitForFileName(name)
}

// fitForFileName turns each run of ASCII signs into a dash, as Playwright does.
func fitForFileName(name string) string {
	var out strings.Builder
	inRun := false
	for _, r := range name {
		kept := r == '-' || r > 0x7f || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
		if kept {
			out.WriteRune(r)
		} else if !inRun {
			out.WriteByte('-')
		}
		inRun = !kept
	}
	return out.String()
}

// Folder is the deepest folder that holds all that the glob matches.
func (g Glob) Folder() string {
	fixed, _, _ := strings.Cut(string(g), anyText)
	return disk.Dir(fixed + "x")
}

// NamesFolder reports whether a folder below [Glob.Folder] has fixed text in its name, as "*-snapshots" has.
func (g Glob) NamesFolder() bool {
	_, below, _ := strings.Cut(string(g), anyText)
	return strings.Trim(below[:max(0, strings.LastIndexByte(below, '/'))], anyText+"/-_.") != ""
}

// Matches ignores case, since some file systems do.
func (g Glob) Matches(file string) bool {
	parts := strings.Split(strings.ToLower(string(g)), anyText)
	rest, begins := strings.CutPrefix(strings.ToLower(file), parts[0])
	if !begins || len(parts) == 1 {
		return begins && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			return false
		}
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}
