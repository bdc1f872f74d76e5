package kronikol

import (
	"stepglass/core/render/shell"
	"stepglass/core/steps/label"
	"stepglass/core/steps/step"
)

// Status is Playwright's word for how an attempt ended.
type Status string

// The statuses.
const (
	Passed      Status = "passed"
	Failed      Status = "failed"
	TimedOut    Status = "timedOut"
	Skipped     Status = "skipped"
	Interrupted Status = "interrupted"
)

// Attempt is one finished attempt at a test.
type Attempt struct {
	// TestID is the same on every attempt, and in the headers of the test's requests.
	TestID           string `json:"testId"`
	PlaywrightTestID string `json:"playwrightTestId"`
	// File is the spec file relative to rootDir, and SourceFile is the same relative to the repository.
	File       string `json:"file"`
	SourceFile string `json:"sourceFile"`
	SourceLine int    `json:"sourceLine"`
	// Titles are those of the groups around the test, then its own.
	Titles []string `json:"titles"`
	// Project is left out when the configuration has only one.
	Project string `json:"project,omitempty"`
	// Repeat and Retry count from 0.
	Repeat int `json:"repeat,omitempty"`
	Retry  int `json:"retry,omitempty"`
	// Tags default to the words in Titles that start with @.
	Tags    []string `json:"tags,omitempty"`
	BaseURL string   `json:"baseURL,omitempty"`
	Status  Status   `json:"status"`
	// ExpectedStatus defaults to passed.
	ExpectedStatus Status       `json:"expectedStatus,omitempty"`
	Test           step.Test    `json:"test"`
	Attachments    []Attachment `json:"attachments,omitempty"`
	// FilePrefix starts the path of each file to save, and differs from every other attempt's.
	FilePrefix string  `json:"filePrefix"`
	Options    Options `json:"options"`
}

// Attachment is one of a result's attachments, in Playwright's order.
type Attachment struct {
	Name        string `json:"name"`
	ContentType string `json:"contentType"`
	// Path is a file or an http(s) URL. It is left out for an inline body.
	Path string `json:"path,omitempty"`
	// Text is the content of kronikol-bypass, and of error-context under any of its names (error-context,
	// _error-context, _prompt, each perhaps with a number). An error context without it gets no record.
	// Give it for any other attachment that is text, too. That is then replaced only if it holds a secret.
	Text string `json:"text,omitempty"`
	// Empty marks one with neither a path nor a body, or that could not be saved. It gets no record.
	Empty bool `json:"empty,omitempty"`
	// WithheldAt is where a trace that holds a secret stays, as the user would type it. A note is saved in its place.
	WithheldAt string `json:"withheldAt,omitempty"`
}

// Options are the reporter's.
type Options struct {
	Labels label.Style `json:"labels,omitempty"`
	// CallerName (User) acts on ServiceName (web).
	CallerName  string `json:"callerName,omitempty"`
	ServiceName string `json:"serviceName,omitempty"`
	RevealInput bool   `json:"revealInput,omitempty"`
	Links       []Link `json:"links,omitempty"`
	// CucumberMessages is set when Kronikol will be given those too.
	CucumberMessages bool `json:"cucumberMessages,omitempty"`
}

// Link goes on every scenario.
type Link struct {
	Name string `json:"name"`
	// URL may hold {testId} and {playwrightTestId}.
	URL string `json:"url"`
}

// Files are what the host must save for the attachment records to hold.
type Files struct {
	Files []File `json:"files"`
}

// File is an attachment's place in the output folder.
type File struct {
	// Attachment is an index into the attempt's attachments.
	Attachment int    `json:"attachment"`
	Path       string `json:"path"`
	// Text, when given, is saved in place of the attachment's own content.
	Text *string `json:"text,omitempty"`
}

// Run is what the closing words are made from. Its paths are as the user would type them.
type Run struct {
	Tests            int           `json:"tests"`
	OutputDir        string        `json:"outputDir"`
	TapsDir          string        `json:"tapsDir"`
	TestsFile        string        `json:"testsFile"`
	ReportDir        string        `json:"reportDir"`
	CucumberMessages []string      `json:"cucumberMessages,omitempty"`
	Shell            shell.Dialect `json:"shell,omitempty"`
	// WithheldTraces are where the traces that were left out stay.
	WithheldTraces []string `json:"withheldTraces,omitempty"`
	// NoCalls is set when no call was recorded and the folder has no tap's file.
	NoCalls bool `json:"noCalls,omitempty"`
}

// Summary is what to print at the end of a run.
type Summary struct {
	Text string `json:"text"`
}

// event is a line of Kronikol's tests file.
type event struct {
	Event        string   `json:"event"`
	TestID       string   `json:"testId"`
	Timestamp    string   `json:"timestamp"`
	Attempt      int      `json:"attempt"`
	TestName     string   `json:"testName,omitempty"`
	Feature      string   `json:"feature,omitempty"`
	Tags         []string `json:"tags,omitempty"`
	Keyword      string   `json:"keyword,omitempty"`
	Text         string   `json:"text,omitempty"`
	Level        *int     `json:"level,omitempty"`
	Background   bool     `json:"background,omitempty"`
	Status       Status   `json:"status,omitempty"`
	BypassReason string   `json:"bypassReason,omitempty"`
	DurationMs   *float64 `json:"durationMs,omitempty"`
	Error        string   `json:"error,omitempty"`
	StackTrace   string   `json:"stackTrace,omitempty"`
	SourceFile   string   `json:"sourceFile,omitempty"`
	SourceLine   int      `json:"sourceLine,omitempty"`
	Name         string   `json:"name,omitempty"`
	Path         string   `json:"path,omitempty"`
	MediaType    string   `json:"mediaType,omitempty"`
	Step         *int     `json:"step,omitempty"`
}

// interaction is a line of a capture file.
type interaction struct {
	Type        string  `json:"type"`
	Kind        string  `json:"kind"`
	TestID      string  `json:"testId"`
	Timestamp   string  `json:"timestamp"`
	DurationMs  float64 `json:"durationMs"`
	CallerName  string  `json:"callerName"`
	ServiceName string  `json:"serviceName"`
	Method      string  `json:"method"`
	URI         string  `json:"uri"`
	Content     string  `json:"content"`
}

// exchange is a line of a capture file: a call's request or its response.
type exchange struct {
	Type        string   `json:"type"`
	TestID      string   `json:"testId"`
	PairID      string   `json:"requestResponseId"`
	TraceID     string   `json:"traceId,omitempty"`
	Timestamp   string   `json:"timestamp"`
	CapturedBy  string   `json:"capturedBy"`
	CallerName  string   `json:"callerName"`
	ServiceName string   `json:"serviceName"`
	Method      string   `json:"method"`
	URI         string   `json:"uri"`
	StatusCode  string   `json:"statusCode,omitempty"`
	Headers     []header `json:"headers,omitempty"`
	Content     string   `json:"content,omitempty"`
}

type header struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}
