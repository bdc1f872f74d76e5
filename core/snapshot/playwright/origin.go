package playwright

import (
	"cmp"
	"strings"

	"stepglass/core/snapshot/disk"
)

// placeTest finds the package on the machine that ran the test, and puts the test's files in it.
func (r *reader) placeTest() {
	file := disk.Slashed(r.Origin.File)
	// The package is the folder under which the test's file has the same path as it has here.
	for at := 0; r.Origin.Package == "" && at < len(file); at++ {
		if file[at] == '/' && r.disk.File(disk.Join(r.Package, file[at:])).Exists {
			r.Origin.Package = file[:at+1]
		}
	}
	r.Origin.Package = cmp.Or(r.Origin.Package, file[:strings.LastIndexByte(file, '/')+1])
	test := &r.Attempt.Test
	test.File, test.Spec = r.inPackage(r.Origin.File), r.inPackage(r.Origin.Spec)
	if test.Spec == test.File {
		test.Spec = ""
	}
	r.Attempt.Platform = cmp.Or(r.Attempt.Platform, platformOf(r.Origin.OutputDir))
}

// platformOf tells the system of a blob report that does not name it, where its folders give it away.
func platformOf(folder string) string {
	switch {
	case strings.IndexByte(folder, ':') == 1:
		return "win32"
	case strings.HasPrefix(folder, "/Users/"):
		return "darwin"
	case strings.HasPrefix(folder, "/home/"):
		return "linux"
	}
	return ""
}

func (r *reader) inPackage(file string) string {
	if file == "" {
		return ""
	}
	// A merge can move the tests' files to this machine's folders, and leave the paths in errors and notes as they were.
	there, isDefault := strings.CutSuffix(disk.Slashed(r.Origin.OutputDir), "/test-results")
	if isDefault && !disk.IsInside(r.Origin.Package, file) && !disk.IsInside(r.Origin.Package, there) && disk.IsInside(there, file) {
		return disk.Relative(there, file)
	}
	return disk.Relative(r.Origin.Package, file)
}
