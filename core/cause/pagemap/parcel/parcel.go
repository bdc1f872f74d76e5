// Package parcel keeps named data inside a PNG or WebP file, tied to the pixels that it was made for.
// Other programs skip such a chunk, and one that changes the pixels drops it or leaves it stale.
package parcel

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"strings"

	"stepglass/core/image/raster"
)

// Why there is no payload. Each follows the name of what was sought.
var (
	ErrMissing = errors.New("is missing")
	ErrStale   = errors.New("was made for other pixel data")
	ErrFormat  = errors.New("fits only in a whole PNG or WebP file")
)

// prefix starts the name of every chunk of ours. In PNG, its case makes the chunk ancillary and private.
const prefix = "sg"

const webpHeader = 12

type chunk struct {
	name string
	body []byte
	// whole includes the name, the length, and the checksum or padding.
	whole []byte
}

type container struct {
	png    bool
	chunks []chunk
}

func open(file []byte) (c container, err error) {
	var rest []byte
	switch {
	case bytes.HasPrefix(file, []byte(raster.PNGSignature)):
		c.png, rest = true, file[len(raster.PNGSignature):]
	case len(file) > webpHeader && raster.IsWebP(file):
		rest = file[webpHeader:max(webpHeader, min(len(file), 8+int(binary.LittleEndian.Uint32(file[4:]))))]
	}
	for len(rest) >= 8 {
		name, size := rest[:4], int(binary.LittleEndian.Uint32(rest[4:]))
		trailer := size % 2
		if c.png {
			name, size, trailer = rest[4:8], int(binary.BigEndian.Uint32(rest)), 4
		}
		end := 8 + size + trailer
		if end > len(rest) {
			break
		}
		c.chunks, rest = append(c.chunks, chunk{string(name), rest[8 : 8+size], rest[:end]}), rest[end:]
		if c.png && string(name) == "IEND" || !c.png && len(rest) == 0 {
			return c, nil
		}
	}
	return c, ErrFormat
}

// tie is a checksum of the encoded pixels. A PNG's chunks have theirs already.
func (c container) tie() []byte {
	var sum uint32
	for _, part := range c.chunks {
		switch part.name {
		case "IHDR", "PLTE", "IDAT":
			sum = crc32.Update(sum, crc32.IEEETable, part.whole[len(part.whole)-4:])
		case "VP8L", "VP8 ", "ALPH":
			sum = crc32.Update(sum, crc32.IEEETable, part.body)
		}
	}
	return binary.BigEndian.AppendUint32(nil, sum)
}

func (c container) newChunk(name string, body []byte) chunk {
	if !c.png {
		size := binary.LittleEndian.AppendUint32(nil, uint32(len(body)))
		return chunk{name, body, slices.Concat([]byte(name), size, body, make([]byte, len(body)%2))}
	}
	whole := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), []byte(name), body)
	return chunk{name, body, binary.BigEndian.AppendUint32(whole, crc32.ChecksumIEEE(whole[4:]))}
}

func (c container) file() []byte {
	parts := [][]byte{[]byte("RIFF....WEBP")}
	if c.png {
		parts[0] = []byte(raster.PNGSignature)
	}
	for _, part := range c.chunks {
		parts = append(parts, part.whole)
	}
	file := slices.Concat(parts...)
	if !c.png {
		binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
	}
	return file
}

// Put gives the file with the payload under a name such as "sgMP", in place of any that it had.
func Put(file []byte, name string, payload []byte) ([]byte, error) {
	c, err := open(file)
	if err != nil {
		return nil, err
	}
	c.chunks = slices.DeleteFunc(c.chunks, func(old chunk) bool { return old.name == name })
	// WebP's decoders stop at the end of the image's own chunk, so the file can keep its simple form.
	at := len(c.chunks)
	if c.png {
		at--
	}
	c.chunks = slices.Insert(c.chunks, at, c.newChunk(name, append(c.tie(), payload...)))
	return c.file(), nil
}

// Get gives the payload under a name. A file of another format has none.
func Get(file []byte, name string) ([]byte, error) {
	c, err := open(file)
	at := slices.IndexFunc(c.chunks, func(found chunk) bool { return found.name == name })
	if err != nil || at < 0 {
		return nil, ErrMissing
	}
	payload, tied := bytes.CutPrefix(c.chunks[at].body, c.tie())
	if !tied {
		return nil, ErrStale
	}
	return payload, nil
}

// Strip gives the file without any chunk of ours.
func Strip(file []byte) []byte {
	c, err := open(file)
	if err != nil {
		return file
	}
	c.chunks = slices.DeleteFunc(c.chunks, func(old chunk) bool { return strings.HasPrefix(old.name, prefix) })
	return c.file()
}
