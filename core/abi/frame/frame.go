// Package frame packs a list of byte strings into one: a count, each length, then the bytes.
// The numbers are little-endian and 32 bits wide.
package frame

import (
	"encoding/binary"

	"stepglass/core/abi/fault"
)

// Encode joins the parts.
func Encode(parts ...[]byte) []byte {
	size := 4 + 4*len(parts)
	for _, part := range parts {
		size += len(part)
	}
	out := binary.LittleEndian.AppendUint32(make([]byte, 0, size), uint32(len(parts)))
	for _, part := range parts {
		out = binary.LittleEndian.AppendUint32(out, uint32(len(part)))
	}
	for _, part := range parts {
		out = append(out, part...)
	}
	return out
}

// Decode returns views of the parts. Bytes after the last part are ignored.
func Decode(data []byte) ([][]byte, error) {
	errCut := func() error { return fault.New(fault.BadRequest, "the frame is shorter than its lengths say") }
	if len(data) < 4 {
		return nil, errCut()
	}
	count := int(binary.LittleEndian.Uint32(data))
	if count > len(data)/4-1 {
		return nil, errCut()
	}
	parts, rest := make([][]byte, count), data[4+4*count:]
	for i := range parts {
		size := int(binary.LittleEndian.Uint32(data[4+4*i:]))
		if size > len(rest) {
			return nil, errCut()
		}
		parts[i], rest = rest[:size:size], rest[size:]
	}
	return parts, nil
}
