package pagemap

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/flate"

	"stepglass/core/cause/pagemap/parcel"
)

// ChunkName is that of the PNG or WebP chunk.
const ChunkName = "sgMP"

const version = 1

// Limits, which bound the time and memory that any file can cost.
const (
	MaxNodes = 250_000
	MaxDepth = 512
	// MaxStyleCells bounds the number of styles times that of properties.
	MaxStyleCells = 8 << 20
	// MaxNameBytes bounds each string that is no text, since many nodes may share it.
	MaxNameBytes  = 1000
	maxProperties = 512
	maxInflated   = 16 << 20
	// maxEntries bounds each of: lines, declarations, members of rule sets.
	maxEntries = 1 << 20
)

// The reasons for which a map is not used, beside those of package parcel. Each follows "the page map".
var (
	ErrNewer    = errors.New("is from a newer stepglass")
	ErrDamaged  = errors.New("is damaged")
	ErrTooLarge = errors.New("is past the size limit")
)

// dictionary primes deflate with what most pages say. It is part of version 1 and can never change.
//
//go:embed dictionary-1.txt
var dictionary []byte

// Encode gives the chunk's payload. The same map gives the same bytes.
func Encode(m *Map) ([]byte, error) {
	c := &coder{stringNumbers: map[string]int{}}
	c.pageMap(m)
	var header []byte
	size := 0
	for _, column := range c.columns {
		header, size = binary.AppendUvarint(header, uint64(len(column))), size+len(column)
	}
	if c.err != nil || len(header)+size > maxInflated {
		return nil, ErrTooLarge
	}
	out := bytes.NewBuffer([]byte{version})
	deflater, err := flate.NewWriterDict(out, flate.BestCompression, dictionary)
	if err != nil {
		return nil, err
	}
	// Writes to a buffer cannot fail.
	_, _ = deflater.Write(header)
	for _, column := range c.columns {
		_, _ = deflater.Write(column)
		// A long column is worth a code table of its own.
		if len(column) > 400 {
			_ = deflater.Flush()
		}
	}
	_ = deflater.Close()
	return out.Bytes(), nil
}

// Decode is the reverse of [Encode]. Every index in the map that it gives is in range.
func Decode(payload []byte) (*Map, error) {
	switch {
	case len(payload) == 0 || payload[0] < version:
		return nil, ErrDamaged
	case payload[0] > version:
		return nil, ErrNewer
	}
	inflated, err := io.ReadAll(io.LimitReader(flate.NewReaderDict(bytes.NewReader(payload[1:]), dictionary), maxInflated+1))
	switch {
	case len(inflated) > maxInflated:
		return nil, ErrTooLarge
	case err != nil:
		return nil, ErrDamaged
	}
	return decodeColumns(inflated)
}

func decodeColumns(inflated []byte) (*Map, error) {
	c := &coder{reading: true}
	var sizes [columnCount]uint64
	for i := range sizes {
		size, length := binary.Uvarint(inflated)
		if length <= 0 {
			return nil, ErrDamaged
		}
		sizes[i], inflated = size, inflated[length:]
	}
	for i, size := range sizes {
		if size > uint64(len(inflated)) {
			return nil, ErrDamaged
		}
		c.columns[i], inflated = inflated[:size], inflated[size:]
	}
	c.words = string(c.columns[wordsColumn])
	m := &Map{}
	if c.pageMap(m); c.err != nil {
		return nil, c.err
	}
	m.Link()
	return m, nil
}

// Read gives the map in an image file.
func Read(file []byte) (*Map, error) {
	payload, err := parcel.Get(file, ChunkName)
	if err != nil {
		return nil, err
	}
	return Decode(payload)
}
