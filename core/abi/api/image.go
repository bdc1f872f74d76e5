package api

import (
	"stepglass/core/abi/fault"
	"stepglass/core/cause"
	"stepglass/core/image/kernel"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
	"stepglass/core/render/explain"
)

func imageOperations() []Operation {
	return []Operation{
		withInputs("scanDiff", "Counts the red and yellow pixels of a diff image from Playwright. Input: the image.", scanDiff),
		withInputs("compare", "Counts what Playwright's comparator counts. Inputs: the expected image, the actual image.", compare),
		withBytes("drawDiff", "Draws the diff as Playwright would. Inputs: the expected image, the actual image. Output: the diff as a PNG.", drawDiff),
		withBytes("explain", "Compares two images and says what changed. Inputs: the expected image, the actual image. "+
			"Output, if asked for: the diff as a PNG.", explainImages),
	}
}

func openImages(inputs [][]byte, names ...string) ([]raster.Image, error) {
	if err := fault.CheckInputs(inputs, len(names)); err != nil {
		return nil, err
	}
	images := make([]raster.Image, len(names))
	for i, name := range names {
		// An unchanged WebP or JPEG is decoded once.
		if i > 0 && len(inputs[i]) == len(inputs[0]) && kernel.Equal(inputs[i], inputs[0]) {
			images[i] = images[0]
			continue
		}
		var err error
		if images[i], err = raster.Open("the "+name+" image", inputs[i]); err != nil {
			return nil, err
		}
	}
	return images, nil
}

func scanDiff(_ pixeldiff.ScanRequest, inputs [][]byte) (marks pixeldiff.Marks, err error) {
	images, err := openImages(inputs, "diff")
	if err == nil {
		marks, err = pixeldiff.Scan(images[0])
	}
	return marks, err
}

func compare(options pixeldiff.Options, inputs [][]byte) (marks pixeldiff.Marks, err error) {
	threshold, err := options.Resolve()
	if err != nil {
		return marks, err
	}
	images, err := openImages(inputs, "expected", "actual")
	if err == nil {
		marks, err = pixeldiff.Compare(images[0], images[1], threshold)
	}
	return marks, err
}

func drawDiff(options pixeldiff.Options, inputs [][]byte) (raster.Size, [][]byte, error) {
	threshold, err := options.Resolve()
	if err != nil {
		return raster.Size{}, nil, err
	}
	images, err := openImages(inputs, "expected", "actual")
	if err == nil {
		err = raster.CheckCover(images[0], images[1])
	}
	if err != nil {
		return raster.Size{}, nil, err
	}
	diff := pixeldiff.DiffImage(images[0], images[1], threshold)
	png, err := raster.EncodePNG(diff)
	return diff.Size(), [][]byte{png}, err
}

func explainImages(request explain.Request, inputs [][]byte) (explain.Explanation, [][]byte, error) {
	images, err := openImages(inputs, "expected", "actual")
	if err != nil {
		return explain.Explanation{}, nil, err
	}
	explanation, png, err := explain.Images(request, cause.Screenshot{Image: images[0], File: inputs[0]}, cause.Screenshot{Image: images[1], File: inputs[1]})
	if png == nil {
		return explanation, nil, err
	}
	return explanation, [][]byte{png}, err
}
