// Package disktest plays the host's part for operations that ask about files.
package disktest

import (
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stepglass/core/shared/checksum"
	"stepglass/core/snapshot/disk"
)

// Files are contents by absolute path. Their folders exist too.
type Files map[string][]byte

// Hash stands in for SHA-256, of which the core only compares values.
func Hash(content []byte) string {
	return fmt.Sprintf("%x", checksum.Of(content))
}

// Serve calls an operation until it needs nothing more.
func (f Files) Serve(operation func(disk.Known, [][]byte) *disk.Needs) {
	known := disk.Known{Files: map[string]disk.File{}, Folders: map[string][]string{}}
	var inputs [][]byte
	for needs := operation(known, inputs); needs != nil; needs = operation(known, inputs) {
		for _, path := range needs.Files {
			known.Files[path] = disk.File{Path: path}
			if content, exists := f[path]; exists {
				known.Files[path] = disk.File{Path: path, Exists: true, SHA256: Hash(content), Head: hex.EncodeToString(content[:min(len(content), 32)])}
			} else if f.below(path) != nil {
				known.Files[path] = disk.File{Path: path, Exists: true}
			}
		}
		for _, path := range needs.Folders {
			known.Folders[path] = f.below(path)
		}
		for _, path := range needs.Contents {
			known.Contents, inputs = append(known.Contents, path), append(inputs, f[path])
		}
	}
}

func (f Files) below(folder string) (files []string) {
	for _, path := range slices.Sorted(maps.Keys(f)) {
		if file, isBelow := strings.CutPrefix(path, folder+"/"); isBelow {
			files = append(files, file)
		}
	}
	return files
}
