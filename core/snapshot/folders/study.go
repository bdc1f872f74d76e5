package folders

import (
	"bytes"
	"strconv"

	"stepglass/core/abi/fault"
	"stepglass/core/cause"
	"stepglass/core/cause/pagemap/parcel"
	"stepglass/core/image/held"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
	"stepglass/core/image/verdict"
	"stepglass/core/render/explain"
	"stepglass/core/shared/checksum"
)

// StudyFile takes both of a file's images, or the only one. It is the costly part, so a host can spread it over threads.
func StudyFile(request StudyRequest, inputs [][]byte) (Study, error) {
	threshold, err := request.Resolve()
	switch {
	case err != nil:
		return Study{}, err
	case len(inputs) == 1:
		return studyLone(inputs[0], request.Pixels)
	case len(inputs) == 2:
		return studyPair(inputs[0], inputs[1], threshold)
	}
	return Study{}, fault.New(fault.BadRequest, "the operation takes 1 or 2 inputs, got %d", len(inputs))
}

func studyLone(file []byte, pixels bool) (Study, error) {
	const name = "the image"
	if err := raster.Check(name, file); err != nil {
		return Study{}, err
	}
	study := Study{FileHash: strconv.FormatUint(checksum.Of(parcel.Strip(file)), 16)}
	if !pixels {
		return study, nil
	}
	hash, err := raster.HashPixels(name, file)
	study.PixelHash = strconv.FormatUint(hash, 16)
	return study, err
}

func studyPair(expectedFile, actualFile []byte, threshold pixeldiff.Threshold) (Study, error) {
	// The first run with page maps rewrites every baseline, and those need no decoding.
	if bytes.Equal(parcel.Strip(expectedFile), parcel.Strip(actualFile)) {
		return Study{}, raster.Check("the actual image", actualFile)
	}
	expected, err := cause.Open("the expected image", expectedFile)
	if err != nil {
		return Study{}, err
	}
	actual, err := cause.Open("the actual image", actualFile)
	if err != nil {
		return Study{}, err
	}
	expected.Image, actual.Image = held.Pair(expected.Image, actual.Image)
	marks, err := pixeldiff.Compare(expected.Image, actual.Image, threshold)
	if err != nil || marks.Equal {
		return Study{}, err
	}
	judged := explain.Study{Marks: marks}
	if err := judged.Judge(expected, actual, threshold); err != nil || judged.Change.Verdict.Kind == verdict.Identical {
		return Study{}, err
	}
	return Study{Marks: &marks, Change: judged.Change, Findings: judged.Findings, Fails: judged.Fails()}, nil
}
