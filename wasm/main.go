//go:build wasip1

// The wasip1 reactor: three exports over package api. docs/abi.md is the contract.
package main

import (
	"unsafe"

	"stepglass/core/abi/api"
)

// Globals keep the collector away from the bytes that the host is writing or reading.
var request, response []byte

//go:wasmexport stepglass_abi
func abi() uint32 { return api.ABIVersion }

//go:wasmexport stepglass_request
func reserve(size uint32) unsafe.Pointer {
	response = nil
	dropGarbage(request)
	if int(size) > cap(request) {
		request = nil
		request = make([]byte, size)
	}
	request = request[:size]
	return unsafe.Pointer(unsafe.SliceData(request))
}

//go:wasmexport stepglass_call
func call() unsafe.Pointer {
	makeRoom(request)
	response = api.Call(request)
	return unsafe.Pointer(unsafe.SliceData(response))
}

func main() {}
