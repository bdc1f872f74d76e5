package digest

import (
	"fmt"
	"strings"

	"stepglass/core/render/term"
	"stepglass/core/render/text"
	"stepglass/core/snapshot/outcome"
)

// File is one image that is not the same in two folders.
type File struct {
	State, Name string
	// Remark is such as the ids of its causes, or its old name.
	Remark string
}

// OfFiles sums up two folders, where there is no test to pass and nothing to accept.
func OfFiles(o *outcome.Outcome, files []File, notes []string) Digest {
	d := Digest{Files: files, Notes: notes}
	failing, drifting := where(o, (*outcome.Snapshot).IsFailing), where(o, (*outcome.Snapshot).IsDrifting)
	d.addSection(o, failing, agreeing(len(failing), "differs", "differ"))
	d.addSection(o, drifting, text.Count(len(drifting), "snapshot")+" changed within the threshold")
	return d
}

func (d Digest) writeFiles(page *term.Page) {
	width := 0
	for _, file := range d.Files {
		width = max(width, len(file.State))
	}
	for _, file := range d.Files {
		line := fmt.Sprintf("%-*s  %s", width, file.State, file.Name)
		if file.Remark != "" {
			line += " · " + file.Remark
		}
		page.Line(term.Plain, line)
	}
	if len(d.Files) > 0 {
		page.Line(term.Plain, "")
	}
}

// filesAsMarkdown is a folded table of at most room bytes.
func (d Digest) filesAsMarkdown(room int) string {
	const frameBytes = 200
	if len(d.Files) == 0 || room < frameBytes {
		return ""
	}
	var rows strings.Builder
	for i, file := range d.Files {
		row := "| " + file.State + " | " + cell(file.Name) + " | " + cell(file.Remark) + " |\n"
		if rows.Len()+len(row) > room-frameBytes {
			fmt.Fprintf(&rows, "| | and %d more | |\n", len(d.Files)-i)
			break
		}
		rows.WriteString(row)
	}
	return "\n<details><summary>" + text.Count(len(d.Files), "file") + "</summary>\n\n| State | File | |\n|---|---|---|\n" + rows.String() + "\n</details>\n"
}
