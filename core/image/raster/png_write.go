package raster

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"

	"github.com/klauspost/compress/zlib"

	"stepglass/core/image/kernel"
)

// EncodePNG writes 8-bit RGBA a row at a time; image/png would need the whole image in memory.
func EncodePNG(image Image) ([]byte, error) {
	size := image.Size()
	var pixelData bytes.Buffer
	deflater, err := zlib.NewWriterLevel(&pixelData, zlib.BestSpeed)
	if err != nil {
		return nil, err
	}
	rows := image.Rows(0)
	var above []uint32
	repeat := append([]byte{kernel.FilterUp}, make([]byte, 4*size.Width)...)
	plain := []byte{kernel.FilterNone}
	for range size.Height {
		row, err := rows.Next()
		if err != nil {
			return nil, err
		}
		filtered := repeat
		if above == nil || !Same(row, above) && !kernel.Equal(Bytes(row), Bytes(above)) {
			plain = append(plain[:1], Bytes(row)...)
			filtered = plain
		}
		if _, err := deflater.Write(filtered); err != nil {
			return nil, err
		}
		above = row
	}
	if err := deflater.Close(); err != nil {
		return nil, err
	}
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.Width)), uint32(size.Height))
	out := appendChunk([]byte(PNGSignature), "IHDR", append(header, 8, 6, 0, 0, 0))
	return appendChunk(appendChunk(out, "IDAT", pixelData.Bytes()), "IEND", nil), nil
}

func appendChunk(out []byte, kind string, body []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(body)))
	start := len(out)
	out = append(append(out, kind...), body...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}
