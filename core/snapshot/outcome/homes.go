package outcome

import (
	"path"
	"strings"

	"github.com/mailru/easyjson/jlexer"

	"stepglass/core/snapshot/disk"
	"stepglass/core/snapshot/record"
)

// findHomes gives the folder of each record's package in this checkout, or "" where it is not here.
func findHomes(results *Results, files *disk.Disk) []string {
	homes := make([]string, len(results.Sources))
	for i := range results.Sources {
		source := &results.Sources[i]
		if len(source.Record.Snapshots) > 0 {
			homes[i] = results.Checkout.Home(source.Record.Package, source.Record.Test.File, source.Folder, files)
		}
	}
	return homes
}

// Home finds a package that has a test's file. Its path can be another here than in the run, as when a container had
// only a part of the repository, so its name counts too. A version 1 record names no package.
func (c *Checkout) Home(pkg *record.Package, testFile, resultsFolder string, files *disk.Disk) string {
	hasTest := func(folder string) bool {
		return disk.StaysInside(testFile) && files.File(disk.Join(folder, testFile)).Exists
	}
	var candidates []string
	if pkg != nil && disk.StaysInside(pkg.Path) {
		recorded := disk.Join(c.Repository, disk.Slashed(pkg.Path))
		if files.File(recorded).Exists && nameAt(recorded, files) == pkg.Name && (pkg.Path != "." || pkg.Name != "" || hasTest(recorded)) {
			return recorded
		}
		if pkg.Path != "." && pkg.Name == "" {
			return c.sameEnd(pkg.Path, hasTest)
		}
	}
	// The results can lie in their package, which can be another than the user's.
	for folder := resultsFolder; disk.IsInside(c.Repository, folder) && folder != disk.Dir(folder); folder = disk.Dir(folder) {
		if files.File(disk.Join(folder, "package.json")).Exists {
			candidates = append(candidates, folder)
		}
	}
	for _, folder := range append([]string{c.Package}, candidates...) {
		if (pkg == nil || nameAt(folder, files) == pkg.Name) && hasTest(folder) {
			return folder
		}
	}
	if pkg == nil || pkg.Path == "." && nameAt(c.Package, files) == pkg.Name {
		return c.Package
	}
	return ""
}

// sameEnd takes the user's package for one without a name, if their folders are called the same.
func (c *Checkout) sameEnd(recorded string, hasTest func(string) bool) string {
	if strings.HasSuffix(c.Package, "/"+path.Base(recorded)) && hasTest(c.Package) {
		return c.Package
	}
	return ""
}

// nameAt is the name in a folder's package.json, or "".
func nameAt(folder string, files *disk.Disk) string {
	manifest := strings.TrimPrefix(string(files.Content(disk.Join(folder, "package.json"))), "\ufeff")
	lexer := jlexer.Lexer{Data: []byte(manifest)}
	for lexer.Delim('{'); lexer.Ok() && !lexer.IsDelim('}'); lexer.WantComma() {
		key := lexer.String()
		lexer.WantColon()
		if key == "name" {
			return lexer.String()
		}
		lexer.SkipRecursive()
	}
	return ""
}
