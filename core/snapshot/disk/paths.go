package disk

import (
	"path"
	"slices"
	"strings"
)

// Slashed takes a backslash for a separator, as Windows would.
func Slashed(file string) string { return strings.ReplaceAll(file, `\`, "/") }

// IsAbsolute reports whether any system would read the path from a root or a drive.
func IsAbsolute(file string) bool {
	return strings.HasPrefix(Slashed(file), "/") || strings.IndexByte(file, ':') == 1
}

// Join is [path.Join] for a folder of any system.
func Join(folder string, parts ...string) string {
	prefix, rest := cutWindowsPrefix(folder)
	return prefix + path.Join(rest, path.Join(parts...))
}

// Dir is [path.Dir] for a file of any system. A root is its own folder.
func Dir(file string) string {
	prefix, rest := cutWindowsPrefix(file)
	return prefix + path.Dir(rest)
}

// cutWindowsPrefix sets aside what package path would lose: a drive, or the first of a share's two slashes.
func cutWindowsPrefix(file string) (prefix, rest string) {
	switch {
	case strings.HasPrefix(file, "//"):
		return file[:1], file[1:]
	case strings.Index(file, ":/") == 1:
		return file[:2], file[2:]
	}
	return "", file
}

// Relative leads from one absolute path to another, on whichever system they were written.
// A file on another drive stays absolute.
func Relative(folder, file string) string {
	from, to := names(folder), names(file)
	onWindows := strings.IndexByte(folder, ':') == 1 || strings.HasPrefix(Slashed(folder), "//")
	shared := 0
	for shared < min(len(from), len(to)) && (from[shared] == to[shared] || onWindows && strings.EqualFold(from[shared], to[shared])) {
		shared++
	}
	if onWindows && shared == 0 {
		return Slashed(file)
	}
	return path.Join(".", strings.Repeat("../", len(from)-shared), strings.Join(to[shared:], "/"))
}

func names(file string) []string {
	return strings.FieldsFunc(path.Clean(Slashed(file)), func(r rune) bool { return r == '/' })
}

// StaysInside reports whether a relative path stays under its folder on every system, symbolic links aside.
func StaysInside(file string) bool {
	return file != "" && !IsAbsolute(file) && !strings.Contains(file, "\x00") && !slices.Contains(strings.Split(Slashed(file), "/"), "..")
}

// IsInside reports whether one absolute path is, or lies under, another.
func IsInside(folder, file string) bool { return file != "" && StaysInside(Relative(folder, file)) }

// IsImageName reports whether a file's extension is that of an image snapshot.
func IsImageName(name string) bool {
	return slices.Contains([]string{".png", ".webp", ".jpg", ".jpeg"}, strings.ToLower(path.Ext(name)))
}

// IsBaselineIn reports whether a baseline may be written or removed at this real path:
// an image inside the repository, and not one of Git's own files.
func IsBaselineIn(repository, file string) bool {
	return IsInside(repository, file) && IsImageName(file) &&
		!slices.ContainsFunc(names(Relative(repository, file)), func(name string) bool { return strings.EqualFold(name, ".git") })
}
