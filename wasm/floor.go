//go:build wasip1 && floor

package main

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/flate"

	"stepglass/core/abi/frame"
)

// The benchmarks build a module that only inflates its first input, to show what no decoder can avoid.
func init() {
	answer = func(request []byte) []byte {
		parts, err := frame.Decode(request)
		if err == nil {
			_, err = io.Copy(io.Discard, flate.NewReader(bytes.NewReader(parts[2])))
		}
		if err != nil {
			panic(err)
		}
		return frame.Encode()
	}
}
