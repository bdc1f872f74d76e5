package raster

import (
	"encoding/binary"
	"hash/crc32"

	"stepglass/core/image/deflate"
	"stepglass/core/image/kernel"
)

// EncodePNG writes 8-bit RGBA a row at a time; image/png would need the whole image in memory.
func EncodePNG(image Image) ([]byte, error) {
	size := image.Size()
	deflater, rows := deflate.NewWriter(), image.Rows(0)
	var above []uint32
	zeros := make([]byte, 4*size.Width)
	for range size.Height {
		row, err := rows.Next()
		if err != nil {
			return nil, err
		}
		if Same(row, above) || above != nil && kernel.Equal(Bytes(row), Bytes(above)) {
			deflater.Row(kernel.FilterUp, zeros)
		} else {
			deflater.Row(kernel.FilterNone, Bytes(row))
		}
		above = row
	}
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.Width)), uint32(size.Height))
	out := appendChunk([]byte(pngSignature), "IHDR", append(header, 8, 6, 0, 0, 0))
	return appendChunk(appendChunk(out, "IDAT", deflater.Finish()), "IEND", nil), nil
}

func appendChunk(out []byte, kind string, body []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(body)))
	start := len(out)
	out = append(append(out, kind...), body...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}
