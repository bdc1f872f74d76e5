package timeline

import (
	"encoding/base64"
	"math"
	"math/bits"
)

// header is what the start of a WebM says of its time. What it does not say is 0.
type header struct {
	// createdAt is in milliseconds since 1970. Playwright writes it from 1.64 on.
	createdAt  int64
	durationMs int64
}

// Element ids, from the Matroska specification (RFC 9559).
const (
	segmentID        = 0x18538067
	infoID           = 0x1549a966
	timestampScaleID = 0x2ad7b1
	durationID       = 0x4489
	dateID           = 0x4461
)

// matroskaEpoch is the start of 2001, in milliseconds since 1970.
const matroskaEpoch = 978_307_200_000

func readHeader(head string) (found header) {
	data, _ := base64.StdEncoding.DecodeString(head)
	ticks, nsPerTick := 0.0, 1e6
	for len(data) > 0 {
		id, idBytes := variableInteger(data)
		size, sizeBytes := variableInteger(data[idBytes:])
		if idBytes == 0 || sizeBytes == 0 {
			break
		}
		size &^= 1 << (7 * sizeBytes)
		data = data[idBytes+sizeBytes:]
		if id == segmentID || id == infoID {
			continue
		}
		if size > uint64(len(data)) {
			break
		}
		switch value := bigEndian(data[:min(size, 8)]); {
		case id == timestampScaleID:
			nsPerTick = float64(value)
		case id == durationID && size == 4:
			ticks = float64(math.Float32frombits(uint32(value)))
		case id == durationID && size == 8:
			ticks = math.Float64frombits(value)
		case id == dateID:
			found.createdAt = matroskaEpoch + int64(value)/1e6
		}
		data = data[size:]
	}
	found.durationMs = max(WholeMs(ticks*nsPerTick/1e6), 0)
	return found
}

// variableInteger reads an EBML number with its length marker still in it. Its length is 0 if data holds none.
func variableInteger(data []byte) (value uint64, length int) {
	if len(data) == 0 || data[0] == 0 {
		return 0, 0
	}
	if length = bits.LeadingZeros8(data[0]) + 1; length > len(data) {
		return 0, 0
	}
	return bigEndian(data[:length]), length
}

func bigEndian(data []byte) (value uint64) {
	for _, b := range data {
		value = value<<8 | uint64(b)
	}
	return value
}
