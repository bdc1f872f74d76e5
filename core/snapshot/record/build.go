// Package record builds and reads run records: what a run leaves about each test for `accept` and `show`.
package record

import (
	"slices"

	"stepglass/core/abi/fault"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
	"stepglass/core/snapshot"
)

// Build settles each snapshot over the attempts so far.
func Build(request BuildRequest, inputs [][]byte) (Built, error) {
	if len(inputs) != len(request.Images) {
		return Built{}, fault.New(fault.BadRequest, "the request names %d images, but has %d inputs", len(request.Images), len(inputs))
	}
	captures := captures{given: map[string][]byte{}}
	for i, name := range request.Images {
		captures.given[name] = inputs[i]
	}
	record := Record{Header: Header{format, version}, Test: request.Test, Recordings: request.Recordings}
	needs := neededBaselines(request)
	for _, settled := range snapshot.Settle(request.Attempts) {
		s := Snapshot{Name: settled.Name, State: State(settled.State), Files: filesOf(settled.Snapshot)}
		if settled.Finding != nil {
			s.Finding = *settled.Finding
		}
		switch {
		case settled.PassedOnRetry:
			s.State = PassedOnRetry
		case s.State == Unstable:
		case settled.PassedBefore || captures.vary(settled):
			s.State = Varied
		case s.State == Differs && needs.include(settled.Snapshot):
			s.State = Contested
		}
		record.Snapshots = append(record.Snapshots, s)
	}
	if len(captures.needed) > 0 || len(record.Snapshots)+len(record.Recordings) == 0 {
		return Built{Needs: captures.needed}, nil
	}
	return Built{Record: &record}, nil
}

func filesOf(s *snapshot.Snapshot) snapshot.Files {
	if s.Files == nil {
		return snapshot.Files{}
	}
	return *s.Files
}

// captures compares a snapshot's sightings, and notes the images that it lacks for that.
type captures struct {
	given  map[string][]byte
	needed []string
}

func (c *captures) vary(settled snapshot.Settled) (varies bool) {
	last := filesOf(settled.Snapshot)
	for _, sighting := range settled.Earlier {
		earlier := filesOf(sighting)
		switch {
		case sighting.State == snapshot.Unstable:
			return true
		// Some versions take no capture for a missing baseline until the last attempt.
		case earlier.ActualSHA256 == last.ActualSHA256 || earlier.Actual == "" && sighting.State == snapshot.New:
		case !alike(c.open(earlier.Actual), c.open(last.Actual)):
			varies = true
		}
	}
	return varies
}

// open gives nil for an image that is not at hand or cannot be read.
func (c *captures) open(path string) raster.Image {
	data, given := c.given[path]
	if !given && path != "" && !slices.Contains(c.needed, path) {
		c.needed = append(c.needed, path)
	}
	image, err := raster.Open(path, data)
	if err != nil {
		return nil
	}
	return image
}

// alike uses Playwright's default threshold, since a reporter is not told an assertion's own.
func alike(a, b raster.Image) bool {
	if a == nil || b == nil || a.Size() != b.Size() {
		return false
	}
	marks, err := pixeldiff.Compare(a, b, pixeldiff.NewThreshold(pixeldiff.DefaultThreshold))
	return err == nil && marks.Different == 0
}
