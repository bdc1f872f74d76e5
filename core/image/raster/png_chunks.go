package raster

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image/png"
)

// Deflate cannot shrink data by more than this, so less data cannot fill the stated size.
const maxDeflateRatio = 1032

// Samples in a pixel, by PNG colour type.
var samplesPerPixel = [256]int{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}

type pngChunks struct {
	header      []byte
	pixelData   [][]byte
	transparent bool
}

// readChunks checks every chunk's CRC. That covers the pixel data too, so zlib's own checksum,
// which would cost another pass over every pixel, is left alone.
func readChunks(f file) (chunks pngChunks, err error) {
	for rest := f.data[min(len(f.data), len(PNGSignature)):]; ; {
		if len(rest) < 12 || int(binary.BigEndian.Uint32(rest)) > len(rest)-12 {
			return chunks, f.cut()
		}
		end := 8 + int(binary.BigEndian.Uint32(rest))
		kind, body := string(rest[4:8]), rest[8:end]
		if crc32.ChecksumIEEE(rest[4:end]) != binary.BigEndian.Uint32(rest[end:]) {
			return chunks, f.corrupt("a checksum does not match")
		}
		rest = rest[end+4:]
		switch kind {
		case "IHDR":
			chunks.header = body
		case "IDAT":
			chunks.pixelData = append(chunks.pixelData, body)
		case "tRNS":
			chunks.transparent = true
		case "IEND":
			if len(chunks.header) != 13 || chunks.pixelData == nil {
				return chunks, f.corrupt("it lacks a header or pixel data")
			}
			return chunks, nil
		}
	}
}

func inspectPNG(f file) (opener, error) {
	chunks, err := readChunks(f)
	if err != nil {
		return nil, err
	}
	header := chunks.header
	size := Size{int(binary.BigEndian.Uint32(header)), int(binary.BigEndian.Uint32(header[4:]))}
	depth, samples := int(header[8]), samplesPerPixel[header[9]]
	streamed := depth == 8 && samples >= 3 && string(header[10:]) == "\x00\x00\x00" && !chunks.transparent
	limit := maxDecodedPixels
	if streamed {
		limit = maxStreamedPixels
	}
	if err := f.checkSize(size, limit); err != nil {
		return nil, err
	}
	if size.Width*size.Height*samples*depth/8 > len(f.data)*maxDeflateRatio {
		return nil, f.corrupt("too little data for " + size.String())
	}
	if !streamed {
		return decodeWhole(f, png.Decode), nil
	}
	return func() (Image, error) {
		zlib := chunks.pixelData[0]
		if len(chunks.pixelData) > 1 {
			zlib = bytes.Join(chunks.pixelData, nil)
		}
		const deflateMethod, presetDictionary = 8, 0x20
		if len(zlib) < 2 || zlib[0]&0x0f != deflateMethod || zlib[1]&presetDictionary != 0 {
			return nil, f.corrupt("its pixel data is not zlib")
		}
		return &streamedPNG{file: f, size: size, channels: samples, deflated: zlib[2:]}, nil
	}, nil
}
