package api

import (
	"stepglass/core/abi/fault"
	"stepglass/core/image/match"
	"stepglass/core/image/pixeldiff"
)

func screenshotOperations() []Operation {
	return []Operation{
		withInputs("matchScreenshots", "Gives the result and message of Playwright's comparator. Inputs: the expected image, the actual image. "+
			"A file that Playwright might decode differently is `unsupported`.", matchScreenshots),
		withInputs("judgeDrift", "Says whether a screenshot that matched differs by more than noise. Inputs: the expected image, the actual image.", judgeDrift),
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
	return match.Images(images[0], images[1], request.Tolerance)
}

func judgeDrift(options pixeldiff.Options, inputs [][]byte) (match.Drift, error) {
	images, err := openImages(inputs, "expected", "actual")
	if err != nil {
		return match.Drift{}, err
	}
	return match.Drifted(images[0], images[1], options)
}
