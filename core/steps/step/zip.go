package step

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/flate"
)

type zipEntry struct {
	name     string
	deflated bool
	data     []byte
}

func (e zipEntry) open() io.Reader {
	if e.deflated {
		return flate.NewReader(bytes.NewReader(e.data))
	}
	return bytes.NewReader(e.data)
}

// readZip reads the plain form that Playwright writes. The standard library's reader would bring a second inflater.
func readZip(archive []byte) (entries []zipEntry, ok bool) {
	const endBytes, entryBytes, headerBytes, stored, deflated = 22, 46, 30, 0, 8
	short := func(at int) int { return int(binary.LittleEndian.Uint16(archive[at:])) }
	long := func(at int) int { return int(binary.LittleEndian.Uint32(archive[at:])) }
	has := func(at, size int, mark string) bool {
		return at >= 0 && at+size <= len(archive) && bytes.HasPrefix(archive[at:], []byte(mark))
	}
	end := len(archive) - endBytes
	if !has(end, endBytes, "PK\x05\x06") {
		return nil, false
	}
	for at := long(end + 16); at != end; {
		if !has(at, entryBytes, "PK\x01\x02") {
			return nil, false
		}
		method, size, nameBytes, header := short(at+10), long(at+20), short(at+28), long(at+42)
		if !has(at, entryBytes+nameBytes, "") || !has(header, headerBytes, "PK\x03\x04") || method != stored && method != deflated {
			return nil, false
		}
		start := header + headerBytes + short(header+26) + short(header+28)
		if !has(start, size, "") {
			return nil, false
		}
		entries = append(entries, zipEntry{string(archive[at+entryBytes:][:nameBytes]), method == deflated, archive[start:][:size]})
		at += entryBytes + nameBytes + short(at+30) + short(at+32)
	}
	return entries, true
}
