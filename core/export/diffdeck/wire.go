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

// Failure is why an attempt got no answer.
type Failure string

const (
	// NoConnection means that no byte of the request can have arrived.
	NoConnection Failure = "no-connection"
	// Silent means that the time-out passed with no progress.
	Silent Failure = "silent"
	// Broken means that the connection ended before the answer came.
	Broken Failure = "broken"
)

// Attempt is how one try at an upload ended: with a status, or with a failure.
type Attempt struct {
	// Number is 1 for a video's first attempt.
	Number int `json:"number"`
	// WaitedMs is the sum of this video's earlier waits.
	WaitedMs float64 `json:"waitedMs"`
	Status   int     `json:"status,omitempty"`
	// Body is the start of the answer.
	Body string `json:"body,omitempty"`
	// RetryAfter and Location are the answer's headers.
	RetryAfter string  `json:"retryAfter,omitempty"`
	Location   string  `json:"location,omitempty"`
	Failure    Failure `json:"failure,omitempty"`
	// Cause is the system's words for the failure.
	Cause string `json:"cause,omitempty"`
	// Now is in milliseconds since 1970.
	Now float64 `json:"now"`
	// Jitter is a random number from 0 to 1, which keeps shards from retrying in step.
	Jitter float64 `json:"jitter"`
	// Token is given only so that it can be kept out of the result.
	Token string `json:"token"`
}

// Action is what to do after an attempt. After any but the first two, the video is kept for later.
type Action string

const (
	// Confirm means that the server has the video.
	Confirm Action = "confirm"
	// Retry means to send nothing for waitMs, then to try this video again.
	Retry Action = "retry"
	// Keep means to go on with the other videos.
	Keep Action = "keep"
	// Pause means that the server is down: start no upload for waitMs, and do not wait for that at a run's end.
	Pause Action = "pause"
	// Stop means that no upload can succeed in this run.
	Stop Action = "stop"
)

// Decision follows an attempt.
type Decision struct {
	Action Action `json:"action"`
	WaitMs int64  `json:"waitMs,omitempty"`
	// Message is one printable line: the recording's URL if confirmed and known, else what went wrong.
	Message string `json:"message,omitempty"`
}

// Tally is what became of a run's videos.
type Tally struct {
	// Writing is true in write mode.
	Writing bool `json:"writing,omitempty"`
	// Done counts the videos uploaded, or the sidecars written beside their videos.
	Done int `json:"done"`
	// Saved counts the videos kept for later.
	Saved int `json:"saved"`
	// Skipped counts the tests without a video, and the videos that are empty or unreadable.
	Skipped  int       `json:"skipped"`
	Problems []Problem `json:"problems"`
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
}

// Summary is the reporter's output, as printable lines.
type Summary struct {
	Warnings []string `json:"warnings"`
	Closing  []string `json:"closing"`
}
