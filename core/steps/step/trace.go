package step

import (
	"archive/zip"
	"bytes"
	"io"
	"path"
	"strings"

	"stepglass/core/steps/mask"
)

const (
	chunkBytes = 1 << 20
	// overlapBytes is more than the longest piece of a secret that is sought.
	overlapBytes = 512
	// A trace with more text than this is taken to hold a secret.
	mostBytes = 1 << 30
)

// CheckTrace says whether a test handled a secret, by its steps or by its trace. One that cannot be read may hold any.
func CheckTrace(test Test, inputs [][]byte) (TraceCheck, error) {
	var found mask.Collector
	learn(&found, parse(test), test.Errors)
	if found.HandledSecret() || len(inputs) != 1 {
		return TraceCheck{HoldsSecret: true}, nil
	}
	found.Add(test.known())
	return TraceCheck{HoldsSecret: !isClean(inputs[0], found.Secrets())}, nil
}

func isClean(trace []byte, secrets *mask.Secrets) bool {
	archive, err := zip.NewReader(bytes.NewReader(trace), int64(len(trace)))
	if err != nil {
		return false
	}
	var chunk bytes.Buffer
	total := int64(0)
	for _, entry := range archive.File {
		switch path.Ext(entry.Name) {
		case ".jpeg", ".jpg", ".png", ".webp", ".gif", ".woff", ".woff2", ".ttf", ".webm":
			continue
		}
		content, err := entry.Open()
		if err != nil {
			return false
		}
		chunk.Reset()
		for read := int64(chunkBytes); read == chunkBytes; chunk.Next(max(0, chunk.Len()-overlapBytes)) {
			read, err = chunk.ReadFrom(io.LimitReader(content, chunkBytes))
			total += read
			if text := chunk.String(); err != nil || total > mostBytes || secrets.OccurIn(text) || hasCredentials(entry.Name, text) {
				return false
			}
		}
	}
	return true
}

// hasCredentials looks in a trace's own JSON for secrets that no step shows: in headers, and in a context's options.
func hasCredentials(name, chunk string) bool {
	if extension := path.Ext(name); extension != ".trace" && extension != ".network" {
		return false
	}
	var found mask.Collector
	for rest, more := chunk, true; more && !found.HandledSecret(); {
		if _, rest, more = strings.Cut(rest, `{"name":"`); more {
			header, after, _ := strings.Cut(rest, `"`)
			if value, paired := strings.CutPrefix(after, `,"value":"`); paired {
				value, _, _ = strings.Cut(value, `"`)
				found.FromHeader(header, value)
			}
		}
	}
	return found.HandledSecret() || strings.Contains(chunk, `"httpCredentials":`)
}
