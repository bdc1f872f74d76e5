// Package diffdeck speaks DiffDeck's contract: the sidecar beside a video, the upload's form, and what to do
// about each answer. The host sends the bytes.
package diffdeck

import (
	"strings"

	"github.com/mailru/easyjson/jwriter"

	"stepglass/core/steps/mask"
	"stepglass/core/steps/timeline"
)

const (
	schemaVersion = 1
	reporterName  = "stepglass"
)

// metadataKey opens the last member of a sidecar. It cannot occur inside a JSON string, where quotes are escaped.
const metadataKey = `,"metadata":`

// Sidecars gives the sidecar file of each video.
func Sidecars(request SidecarsRequest, _ [][]byte) (Empty, [][]byte, error) {
	built, masker, err := timeline.Build(request.Timeline)
	if err != nil {
		return Empty{}, nil, err
	}
	request.Title = masker.Name(request.Title)
	sidecars := make([][]byte, len(built))
	for i := range built {
		sidecars[i] = request.sidecar(&built[i])
	}
	return Empty{}, sidecars, nil
}

func (r *SidecarsRequest) sidecar(recording *timeline.Timeline) []byte {
	w := jwriter.Writer{NoEscapeHTML: true}
	const usualStepBytes = 200
	w.Buffer.Buf = make([]byte, 0, 1024+usualStepBytes*len(recording.Steps))
	text := func(key, value string) {
		w.RawString(key)
		w.String(value)
	}
	optional := func(key, value string) {
		if value != "" {
			text(key, value)
		}
	}
	number := func(key string, value int64) {
		w.RawString(key)
		w.Int64(value)
	}
	durationMs := max(timeline.WholeMs(r.Timeline.Test.DurationMs), 0)

	text(`{"test":`, r.withoutToken(r.Title))
	optional(`,"file":`, r.File)
	text(`,"testId":`, r.TestID)
	text(`,"status":`, r.Status)
	number(`,"durationMs":`, durationMs)
	number(`,"retries":`, int64(r.Retry))
	optional(`,"branch":`, r.Branch)
	optional(`,"commit":`, r.Commit)
	number(metadataKey+`{"schemaVersion":`, schemaVersion)
	text(`,"reporter":`, reporterName)
	text(`,"reporterVersion":`, r.Version)
	text(`,"recordingStartTime":`, recording.StartTime)
	number(`,"testDurationMs":`, durationMs)
	w.RawString(`,"steps":[`)
	for i, step := range recording.Steps {
		if i > 0 {
			w.RawByte(',')
		}
		step.Title, step.Error = r.withoutToken(step.Title), r.withoutToken(step.Error)
		// DiffDeck's document has no place for these.
		step.TookMs, step.Outside = 0, ""
		step.MarshalEasyJSON(&w)
	}
	w.RawString("]}}\n")
	return w.Buffer.BuildBytes()
}

// withoutToken takes a token of a few letters for a stand-in, which would only garble words.
func (r *SidecarsRequest) withoutToken(text string) string {
	const shortestToken = 8
	if len(r.Token) < shortestToken || len(text) < len(r.Token) {
		return text
	}
	return strings.ReplaceAll(text, r.Token, mask.Placeholder)
}
