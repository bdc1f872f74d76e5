package diffdeck

import (
	"stepglass/core/render/shell"
	"stepglass/core/steps/timeline"
)

// SidecarsRequest is a finished test with its videos.
type SidecarsRequest struct {
	Timeline timeline.Request `json:"timeline"`
	Title    string           `json:"title"`
	// File is the spec, relative to rootDir with forward slashes.
	File   string `json:"file,omitempty"`
	TestID string `json:"testId"`
	// Status is passed, failed, timedOut, skipped or interrupted.
	Status string `json:"status"`
	// Retry is 0 on the first attempt.
	Retry  int    `json:"retry"`
	Branch string `json:"branch,omitempty"`
	Commit string `json:"commit,omitempty"`
	// Version is that of the stepglass package.
	Version string `json:"version"`
	// Token is given only so that it can be kept out of the result.
	Token string `json:"token,omitempty"`
}

// Empty is the response of an operation whose whole result is raw.
type Empty struct{}

// FormRequest says how to wrap a video and its sidecar.
type FormRequest struct {
	// FileName is the video's. One that ends in .mp4 is an MP4, and any other a WebM.
	FileName string `json:"fileName"`
	// Boundary is random letters and digits.
	Boundary string `json:"boundary"`
	// Fresh promises that the sidecar is just as diffdeckSidecars gave it, which saves checking its steps.
	Fresh bool `json:"fresh,omitempty"`
	// RevealInput sends the steps of another reporter's sidecar unmasked.
	RevealInput bool `json:"revealInput,omitempty"`
}

// Form describes an upload's body.
type Form struct {
	// ContentType is the request's header.
	ContentType string `json:"contentType"`
	// Title is the test's, safe to print.
	Title string `json:"title"`
}

// Answer is what the host saw of one request.
type Answer struct {
	// Status is left out if no answer came.
	Status int `json:"status,omitempty"`
	// Body is the start of the answer.
	Body string `json:"body,omitempty"`
	// ContentType, RetryAfter and Location are the answer's headers.
	ContentType string `json:"contentType,omitempty"`
	RetryAfter  string `json:"retryAfter,omitempty"`
	Location    string `json:"location,omitempty"`
	// SameOrigin is true if the location is on the host that the token is for.
	SameOrigin bool `json:"sameOrigin,omitempty"`
	// Connected is true once any byte of the request can have arrived, and BodySent once the last one can.
	Connected bool `json:"connected,omitempty"`
	BodySent  bool `json:"bodySent,omitempty"`
	// TimedOut is true if the time-out passed with no progress.
	TimedOut bool `json:"timedOut,omitempty"`
	// Interrupted is true if the user ended the request.
	Interrupted bool `json:"interrupted,omitempty"`
	// Cause is the system's words for why no answer came.
	Cause string `json:"cause,omitempty"`
}

// Attempt is one try at an upload.
type Attempt struct {
	Answer Answer  `json:"answer"`
	TookMs float64 `json:"tookMs"`
	// TimeoutMs is how long an upload may make no progress.
	TimeoutMs int64 `json:"timeoutMs"`
	// Tries is from the last decision on this video, and Pace from the last on any. Both start empty.
	Tries Tries `json:"tries"`
	Pace  Pace  `json:"pace"`
	// Now is in milliseconds since 1970.
	Now float64 `json:"now"`
	// Jitter is a random number from 0 to 1, which keeps shards from retrying in step.
	Jitter float64 `json:"jitter"`
	// Token is given only so that it can be kept out of the result.
	Token string `json:"token"`
}

// Tries counts what one video has been through.
type Tries struct {
	Failures  int   `json:"failures,omitempty"`
	Redirects int   `json:"redirects,omitempty"`
	WaitedMs  int64 `json:"waitedMs,omitempty"`
}

// Pace says when uploads may go. Its times are in milliseconds since 1970.
type Pace struct {
	// RetryAt is the time until which every request waits.
	RetryAt int64 `json:"retryAt,omitempty"`
	// PausedUntil is the time before which no further video is begun. A run's end does not wait for it.
	PausedUntil int64 `json:"pausedUntil,omitempty"`
	// Stopped is true once no further video is to be begun at all.
	Stopped bool `json:"stopped,omitempty"`
	// WastedMs is the time spent on requests that failed, since the last that did not.
	WastedMs int64 `json:"wastedMs,omitempty"`
}

// Action is what to do with a video after an attempt.
type Action string

const (
	// Confirm means that the server has the video.
	Confirm Action = "confirm"
	// Retry means to send it again.
	Retry Action = "retry"
	// Follow means to send it to the answer's location.
	Follow Action = "follow"
	// Keep means that the server does not have it: keep it for later.
	Keep Action = "keep"
	// Doubt means that the server may have it: keep it, and send it again only on request.
	Doubt Action = "doubt"
)

// Decision follows an attempt.
type Decision struct {
	Action Action `json:"action"`
	// Message is one printable line: the recording's URL if confirmed and known, else what went wrong.
	Message string `json:"message,omitempty"`
	Tries   Tries  `json:"tries"`
	Pace    Pace   `json:"pace"`
}

// Tally is what became of a run's videos.
type Tally struct {
	// Writing is true in write mode.
	Writing bool `json:"writing,omitempty"`
	// Done counts the videos uploaded, or the sidecars written beside their videos.
	Done int `json:"done"`
	// Saved counts the videos kept for later.
	Saved int `json:"saved"`
	// Unconfirmed counts those of the saved videos that the server may have.
	Unconfirmed int `json:"unconfirmed,omitempty"`
	// Taken counts the videos that another process took to send.
	Taken int `json:"taken,omitempty"`
	// Skipped counts the tests without a video, and the videos that are empty or unreadable.
	Skipped  int       `json:"skipped"`
	Problems []Problem `json:"problems"`
	// Secrets are given only so that they can be kept out of the problems.
	Secrets []string `json:"secrets,omitempty"`
	// Folders hold what was saved.
	Folders []string `json:"folders"`
	// Program is how the user runs stepglass, such as "npx --no stepglass".
	Program string        `json:"program"`
	Shell   shell.Dialect `json:"shell"`
}

// Problem is one thing that went wrong.
type Problem struct {
	// Subject is the test's title, or empty.
	Subject string `json:"subject"`
	Message string `json:"message"`
	// Count is how often it happened, if more than once.
	Count int `json:"count,omitempty"`
}

// Summary is the reporter's output, as printable lines.
type Summary struct {
	Warnings []string `json:"warnings"`
	Closing  []string `json:"closing"`
}
