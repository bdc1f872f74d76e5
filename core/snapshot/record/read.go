package record

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mailru/easyjson/jlexer"

	"stepglass/core/abi/fault"
	"stepglass/core/snapshot"
)

const (
	format  = "stepglass-run-record"
	version = 1
)

// Read opens a record that may come from anywhere. Its errors continue a sentence that begins with the file's name.
// Paths into the results folder that could lead out of it are dropped. Check a baseline with [IsBaselinePath].
func Read(data []byte) (Record, error) {
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff")))
	var record Record
	switch {
	case len(data) == 0:
		return Record{}, fault.New(fault.BadInput, "is empty")
	case !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0:
		return Record{}, fault.New(fault.BadInput, "is damaged: it is not UTF-8 text")
	}
	// A later version may give a known name another shape, so its header counts even if the rest cannot be read.
	err := decode(data, record.UnmarshalEasyJSON)
	if err != nil && decode(data, record.Header.UnmarshalEasyJSON) != nil {
		return Record{}, err
	}
	switch {
	case record.Format != format || record.Version < 1:
		return Record{}, fault.New(fault.BadInput, "is not a stepglass run record")
	case record.Version > version:
		return Record{}, fault.New(fault.Unsupported, "is a version %d record, and this stepglass reads up to version %d; update stepglass", record.Version, version)
	case err != nil:
		return Record{}, err
	}
	for i := range record.Snapshots {
		s := &record.Snapshots[i]
		for _, image := range []*string{&s.Expected, &s.Actual, &s.Previous, &s.Diff} {
			dropUnlessInside(image)
		}
	}
	for i := range record.Recordings {
		dropUnlessInside(&record.Recordings[i].Video)
	}
	return record, nil
}

func decode(data []byte, into func(*jlexer.Lexer)) error {
	lexer := jlexer.Lexer{Data: data}
	if into(&lexer); lexer.Error() != nil {
		return fault.New(fault.BadInput, "is cut short or damaged (near byte %d)", lexer.GetPos())
	}
	return nil
}

func dropUnlessInside(file *string) {
	if !staysInside(*file) {
		*file = ""
	}
}

// segments takes a backslash for a separator, as Windows would.
func segments(file string) []string { return strings.Split(strings.ReplaceAll(file, `\`, "/"), "/") }

// staysInside reports whether a path stays under its folder on every system, symbolic links aside.
func staysInside(file string) bool {
	parts := segments(file)
	return parts[0] != "" && strings.IndexByte(file, ':') != 1 && !strings.Contains(file, "\x00") && !slices.Contains(parts, "..")
}

// IsBaselinePath reports whether `accept` may write this path: an image inside the project, and not one of Git's files.
func IsBaselinePath(file string) bool {
	return staysInside(file) && snapshot.IsImageName(path.Base(file)) &&
		!slices.ContainsFunc(segments(file), func(part string) bool { return strings.EqualFold(part, ".git") })
}
