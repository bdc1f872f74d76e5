package match

import (
	"bytes"
	"encoding/binary"

	"stepglass/core/image/raster"
)

// Plain reports whether a file is a PNG or a lossless WebP such as browsers write, and of the type stated.
// Decoders agree on those. They part ways over lossy formats, odd depths and damage, and there
// only Playwright's can give Playwright's result.
func Plain(file []byte, contentType string) bool {
	if chunks, ok := bytes.CutPrefix(file, []byte(raster.PNGSignature)); ok {
		return contentType == "image/png" && plainPNG(chunks)
	}
	return contentType == "image/webp" && raster.IsWebP(file) &&
		uint64(binary.LittleEndian.Uint32(file[4:])) == uint64(len(file)-8) && plainWebP(file[12:])
}

func plainPNG(chunks []byte) bool {
	const framing, headerSize = 12, 13
	if len(chunks) < framing+headerSize || string(chunks[:8]) != "\x00\x00\x00\x0dIHDR" {
		return false
	}
	// Depth, colour type, compression, filtering and interlacing.
	if form := string(chunks[16:21]); form != "\x08\x02\x00\x00\x00" && form != "\x08\x06\x00\x00\x00" {
		return false
	}
	for rest := chunks[framing+headerSize:]; len(rest) >= framing; {
		size, kind := uint64(binary.BigEndian.Uint32(rest))+framing, string(rest[4:8])
		if kind == "IEND" {
			return len(rest) == framing
		}
		optional := 'a' <= kind[0] && kind[0] <= 'z' && kind != "tRNS" && (kind != "gAMA" || size == framing+4)
		if size > uint64(len(rest)) || kind != "IDAT" && !optional {
			return false
		}
		rest = rest[size:]
	}
	return false
}

func plainWebP(chunks []byte) bool {
	for len(chunks) >= 8 {
		size := 8 + (uint64(binary.LittleEndian.Uint32(chunks[4:]))+1)&^1
		if kind := string(chunks[:4]); kind != "VP8X" && kind != "ICCP" || size > uint64(len(chunks)) {
			return kind == "VP8L"
		}
		chunks = chunks[size:]
	}
	return false
}
