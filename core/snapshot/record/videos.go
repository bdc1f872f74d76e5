package record

import (
	"strings"

	"stepglass/core/render/text"
	"stepglass/core/steps/timeline"
)

// RecordVideos gives each video its masked timeline and the attempt's masked errors.
func RecordVideos(request VideosRequest) (Videos, error) {
	built, masker, err := timeline.Build(timeline.Request{Test: request.Test, Videos: request.Videos, RevealInput: request.RevealInput})
	if err != nil {
		return Videos{}, err
	}
	var errors []string
	for _, failure := range request.Test.Errors {
		errors = append(errors, text.Cut(masker.Error(&failure), timeline.LongestError))
	}
	var videos Videos
	for _, line := range built {
		videos.Recordings = append(videos.Recordings, Recording{
			Retry: request.Retry, Status: request.Status, Timeline: line,
			Errors: errors, FailedStep: failedStep(line.Steps, errors), ThrownAt: request.ThrownAt,
		})
	}
	return videos, nil
}

// failedStep finds the innermost step with the first of the errors that any step has. Steps that the test got over,
// in toPass or a try block, have errors too. After a timeout the test's error is no step's, so the last failure stands in.
func failedStep(steps []timeline.Step, errors []string) *int {
	for _, message := range errors {
		for i := range steps {
			if steps[i].Error == message {
				return innermost(steps, i)
			}
		}
	}
	for i := len(steps) - 1; i >= 0 && len(errors) > 0; i-- {
		if steps[i].Error != "" && (strings.Contains(errors[0], "imeout of") || strings.Contains(errors[0], steps[i].Error)) {
			return &i
		}
	}
	return nil
}

// innermost goes down from a failed step to the last step inside it whose failure it repeats.
func innermost(steps []timeline.Step, outer int) *int {
	found := outer
	for i := outer + 1; i < len(steps) && steps[i].Depth > steps[outer].Depth; i++ {
		if steps[i].Error != "" && strings.Contains(steps[outer].Error, steps[i].Error) {
			found = i
		}
	}
	return &found
}
