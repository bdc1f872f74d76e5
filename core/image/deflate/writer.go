package deflate

import (
	"encoding/binary"

	"stepglass/core/image/kernel"
)

const (
	pixelBytes  = 4
	hashBits    = 13
	blockTokens = 1 << 15
)

// Writer makes a zlib stream of rows of four-byte pixels. It looks for matches a pixel at a time,
// and passes over runs of one colour, which are most of a diff, with vectors.
type Writer struct {
	block
	// recent holds the window, and then the row in hand. dropped counts the bytes that came before it.
	recent  []byte
	dropped int
	// seen has the place in the stream where each hash of two pixels was last met.
	seen     [1 << hashBits]int
	checksum uint32
}

// NewWriter starts a stream.
func NewWriter() *Writer {
	const deflateFastest = "\x78\x01"
	return &Writer{block: block{out: []byte(deflateFastest)}, checksum: 1}
}

// Row adds a row, after its filter's byte.
func (w *Writer) Row(filter byte, pixels []byte) {
	if extra := len(w.recent) - windowBytes; extra > slideBytes {
		w.recent, w.dropped = append(w.recent[:0], w.recent[extra:]...), w.dropped+extra
	}
	start := len(w.recent)
	w.recent = append(append(w.recent, filter), pixels...)
	w.checksum = kernel.Adler32(w.checksum, w.recent[start:])
	w.literal(filter)
	w.findMatches(start + 1)
	if len(w.tokens) >= blockTokens {
		w.flush(false)
	}
}

// Finish gives the stream.
func (w *Writer) Finish() []byte {
	w.flush(true)
	return binary.BigEndian.AppendUint32(w.finish(), w.checksum)
}

func (w *Writer) findMatches(at int) {
	data := w.recent
	for at < len(data) {
		distance, longest := 0, len(data)-at
		if longest >= 2*pixelBytes {
			pair := binary.LittleEndian.Uint64(data[at:])
			if at >= pixelBytes && binary.LittleEndian.Uint64(data[at-pixelBytes:]) == pair {
				distance = pixelBytes
			} else {
				seen := &w.seen[pair*0x9e3779b97f4a7c15>>(64-hashBits)]
				back := w.dropped + at - *seen
				if *seen = w.dropped + at; back <= windowBytes && binary.LittleEndian.Uint64(data[at-back:]) == pair {
					// It is cut to one token, since a run that comes after it takes fewer bits.
					distance, longest = back, min(longest, maxMatch)
				}
			}
		}
		if distance == 0 {
			for _, value := range data[at : at+pixelBytes] {
				w.literal(value)
			}
			at += pixelBytes
			continue
		}
		length := kernel.CommonPrefix(data[at:at+longest], data[at-distance:]) &^ (pixelBytes - 1)
		w.match(length, distance)
		at += length
	}
}
