// Package api is the table of operations, and the one entry that every host calls.
package api

import (
	"slices"

	"stepglass/core/abi/fault"
	"stepglass/core/abi/frame"
)

// ABIVersion changes whenever a host written for an earlier module would go wrong.
const ABIVersion = 1

// Operations lists everything that the core can do.
func Operations() []Operation {
	return slices.Concat(imageOperations(), pageMapOperations(), screenshotOperations(), reviewOperations(), folderOperations(),
		maskOperations(), diffdeckOperations(), kronikolOperations())
}

var table = Operations()

// Call answers a request frame (name, JSON, raw inputs) with a response frame:
// "ok", JSON and raw outputs, or "error" and a [fault.Error].
func Call(request []byte) []byte {
	response, outputs, err := dispatch(request)
	if err != nil {
		return frame.Encode([]byte("error"), encode(fault.From(err)))
	}
	return frame.Encode(append([][]byte{[]byte("ok"), response}, outputs...)...)
}

func dispatch(request []byte) (response []byte, outputs [][]byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.New(fault.Internal, "the core failed: %v", cause)
		}
	}()
	parts, err := frame.Decode(request)
	if err != nil {
		return nil, nil, err
	}
	if len(parts) < 2 {
		return nil, nil, fault.New(fault.BadRequest, "a request needs an operation's name and its JSON")
	}
	for _, operation := range table {
		if operation.Name == string(parts[0]) {
			return operation.run(parts[1], parts[2:])
		}
	}
	return nil, nil, fault.New(fault.BadRequest, "there is no operation %q", parts[0])
}
