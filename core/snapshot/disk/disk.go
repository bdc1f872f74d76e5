// Package disk lets the core decide from files without touching any. A lookup that the host has not yet
// answered gives nothing and is noted; the operation then returns its needs, and is called again.
package disk

import (
	"encoding/hex"

	"stepglass/core/abi/fault"
)

// Disk answers from what the host has told.
type Disk struct {
	known    Known
	contents map[string][]byte
	needs    Needs
	noted    map[*[]string]map[string]bool
}

// New pairs the known contents with the operation's raw inputs.
func New(known Known, inputs [][]byte) (*Disk, error) {
	if len(inputs) != len(known.Contents) {
		return nil, fault.New(fault.BadRequest, "the request names %d contents, but has %d inputs", len(known.Contents), len(inputs))
	}
	d := &Disk{known: known, contents: map[string][]byte{}, noted: map[*[]string]map[string]bool{}}
	for i, path := range known.Contents {
		d.contents[path] = inputs[i]
	}
	return d, nil
}

// File is what lies at a path.
func (d *Disk) File(path string) File {
	file, known := d.known.Files[path]
	d.note(known, &d.needs.Files, path)
	return file
}

// Folder lists the files in a folder and below it.
func (d *Disk) Folder(path string) []string {
	files, known := d.known.Folders[path]
	d.note(known, &d.needs.Folders, path)
	return files
}

// Content is empty for a file that cannot be read.
func (d *Disk) Content(path string) []byte {
	content, known := d.contents[path]
	d.note(known, &d.needs.Contents, path)
	return content
}

func (d *Disk) note(known bool, list *[]string, path string) {
	if known || d.noted[list][path] {
		return
	}
	if d.noted[list] == nil {
		d.noted[list] = map[string]bool{}
	}
	d.noted[list][path] = true
	*list = append(*list, path)
}

// Needs is nil as long as every lookup had its answer.
func (d *Disk) Needs() *Needs {
	if len(d.noted) == 0 {
		return nil
	}
	return &d.needs
}

// Start is the file's first bytes.
func (f File) Start() []byte {
	start, _ := hex.DecodeString(f.Head)
	return start
}
