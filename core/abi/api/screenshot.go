package api

import (
	"stepglass/core/abi/fault"
	"stepglass/core/cause/pagemap/parcel"
	"stepglass/core/image/match"
)

const sealChunk = "sgFH"

func screenshotOperations() []Operation {
	return []Operation{
		withInputs("matchScreenshots", "Gives the result and message of Playwright's comparator. Inputs: the expected image, the actual image. "+
			"A file that Playwright might decode differently is `unsupported`.", matchScreenshots),
		withBytes("sealScreenshot", "Puts a digest, made by the host, in a file's last chunk `"+sealChunk+"`. "+
			"Inputs: a PNG or WebP file, the digest. Output: the file.", sealScreenshot),
		withBytes("bareScreenshot", "Takes the page map and the seal out of a file. Input and output: the file.", bareScreenshot),
	}
}

func matchScreenshots(request match.Request, inputs [][]byte) (match.Result, error) {
	for _, file := range inputs {
		if !match.Plain(file, request.ContentType) {
			return match.Result{}, fault.New(fault.Unsupported, "an image is not a PNG or a lossless WebP such as browsers write")
		}
	}
	images, err := openImages(inputs, "expected", "actual")
	if err != nil {
		return match.Result{}, err
	}
	return match.Images(images[0], images[1], request)
}

func sealScreenshot(none match.Empty, inputs [][]byte) (match.Empty, [][]byte, error) {
	if err := fault.CheckInputs(inputs, 2); err != nil {
		return none, nil, err
	}
	sealed, err := parcel.Put(inputs[0], sealChunk, inputs[1])
	if err != nil {
		return none, nil, fault.New(fault.BadInput, "a seal %v", err)
	}
	return none, [][]byte{sealed}, nil
}

func bareScreenshot(none match.Empty, inputs [][]byte) (match.Empty, [][]byte, error) {
	if err := fault.CheckInputs(inputs, 1); err != nil {
		return none, nil, err
	}
	return none, [][]byte{parcel.Strip(inputs[0])}, nil
}
