// Package record is the stored form of a run: a record for each test with something to review, and a file for the run.
package record

import (
	"bytes"
	"unicode/utf8"

	"github.com/mailru/easyjson/jlexer"

	"stepglass/core/abi/fault"
	"stepglass/core/cause"
	"stepglass/core/image/verdict"
	"stepglass/core/snapshot/disk"
)

// The newest versions, which are those written.
var (
	RecordHeader = Header{"stepglass-run-record", 2}
	runHeader    = Header{"stepglass-run", 1}
)

// Read opens a record that may come from anywhere. Its errors continue a sentence that begins with the file's name.
// Paths into the results folder that could lead out of it are dropped. Check a baseline with [disk.IsBaselineIn].
func Read(data []byte) (record Record, err error) {
	if err := open(data, RecordHeader, "record", &record.Header, record.UnmarshalEasyJSON); err != nil {
		return Record{}, err
	}
	for i := range record.Snapshots {
		s := &record.Snapshots[i]
		for _, image := range []*string{&s.Expected, &s.Actual, &s.Previous, &s.Diff} {
			dropUnlessInside(image)
		}
		if record.Version == 1 && s.Change != nil {
			s.Causes = []cause.Cause{wholeChange(s.Change)}
		}
	}
	for i := range record.Recordings {
		dropUnlessInside(&record.Recordings[i].Video)
	}
	return record, nil
}

// ReadRun opens a run's file, with errors like those of [Read].
func ReadRun(data []byte) (run Run, err error) {
	if err := open(data, runHeader, "file", &run.Header, run.UnmarshalEasyJSON); err != nil {
		return Run{}, err
	}
	return run, nil
}

func open(data []byte, newest Header, what string, found *Header, into func(*jlexer.Lexer)) error {
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff")))
	switch {
	case len(data) == 0:
		return fault.New(fault.BadInput, "is empty")
	case !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0:
		return fault.New(fault.BadInput, "is damaged: it is not UTF-8 text")
	}
	// A later version may give a known name another shape, so its header counts even if the rest cannot be read.
	err := decode(data, into)
	if err != nil && decode(data, found.UnmarshalEasyJSON) != nil {
		return err
	}
	switch {
	case found.Format != newest.Format || found.Version < 1:
		return fault.New(fault.BadInput, "is not a stepglass run %s", what)
	case found.Version > newest.Version:
		return fault.New(fault.Unsupported, "is a version %d %s, and this stepglass reads up to version %d; update stepglass",
			found.Version, what, newest.Version)
	}
	return err
}

func decode(data []byte, into func(*jlexer.Lexer)) error {
	lexer := jlexer.Lexer{Data: data}
	if into(&lexer); lexer.Error() != nil {
		return fault.New(fault.BadInput, "is cut short or damaged (near byte %d)", lexer.GetPos())
	}
	return nil
}

func dropUnlessInside(file *string) {
	if !disk.StaysInside(*file) {
		*file = ""
	}
}

// wholeChange is the one cause of a version 1 snapshot, which has only a verdict and its fingerprint.
func wholeChange(change *verdict.Change) cause.Cause {
	whole := cause.Cause{Kind: cause.Pixels, Text: change.Verdict.Text, Edit: change.Verdict.Text, Regions: change.Regions}
	return whole.Identified("version 1", change.Fingerprint)
}
