package timeline

import "stepglass/core/steps/step"

// Align says what time zero is.
type Align string

const (
	// AlignVideo is the video's first frame, or the test's start where no page creation is seen.
	AlignVideo Align = "video"
	// AlignTestStart is the test's start.
	AlignTestStart Align = "test-start"
)

// Request is a test with its videos.
type Request struct {
	Test   step.Test `json:"test"`
	Videos []Video   `json:"videos"`
	// Align is "video" if left out.
	Align Align `json:"align,omitempty"`
	// Categories keeps only those steps. Left out, it keeps all; empty, none.
	Categories *[]string `json:"categories,omitempty"`
	// RevealInput turns masking off.
	RevealInput bool `json:"revealInput,omitempty"`
}

// Video is what the host knows of one video.
type Video struct {
	// Attachment is its index in the result's attachments.
	Attachment int `json:"attachment"`
	// FileName is such as "video-1.webm", or empty for a video that is not a file.
	FileName string `json:"fileName"`
	// Head is its first 512 bytes in base64, where a WebM says when it began and how long it is.
	Head string `json:"head"`
}

// Timeline is a test's steps on one video's clock.
type Timeline struct {
	// StartTime is time zero, in ISO 8601.
	StartTime string `json:"startTime"`
	// Steps are sorted by start. Ties keep the order in which they began, so a parent comes before its children.
	Steps []Step `json:"steps"`
	// FailureMs is when the attempt failed. Only one of its videos has it: that of the page on which it most likely did.
	FailureMs *int64 `json:"failureMs,omitempty"`
}

// Side is where a step lies that a video does not show.
type Side string

const (
	// Before means that the step ended before the page first painted.
	Before Side = "before"
	// After means that the step began after the page closed.
	After Side = "after"
)

// Step is masked plain text, with times in whole milliseconds from time zero and never before it.
type Step struct {
	Title      string `json:"title"`
	Category   string `json:"category"`
	StartMs    int64  `json:"startMs"`
	EndMs      int64  `json:"endMs"`
	DurationMs int64  `json:"durationMs"`
	// Depth is 0 at the top.
	Depth int `json:"depth"`
	// Error is the message of a failed step.
	Error string `json:"error,omitempty"`
	// Location is "file:line:column", relative to rootDir.
	Location string `json:"location,omitempty"`
	// TookMs is the whole duration of a step that began before time zero. Any other took `durationMs`.
	TookMs int64 `json:"tookMs,omitempty"`
	// Outside is set if the video shows no part of the step.
	Outside Side `json:"outside,omitempty"`
}
