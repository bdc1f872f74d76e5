package identity

// Identity says which test a request belongs to.
type Identity struct {
	// TestName is for display. It is cut to fit a header.
	TestName string `json:"testName"`
	// TestID joins requests to records, so it is never cut. The default is TraceID.
	TestID string `json:"testId,omitempty"`
	// CallerName is who makes the requests in a diagram. The default is Browser.
	CallerName string `json:"callerName,omitempty"`
	// TraceID is a W3C trace id: 32 lowercase hex digits, not all zero.
	TraceID string `json:"traceId"`
	// SpanID is 16 random lowercase hex digits, not all zero. Without it there is no traceparent.
	SpanID string `json:"spanId,omitempty"`
}

// Header is an HTTP header whose value is printable ASCII, at most 512 characters.
type Header struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// HeaderList is what a request carries to be counted as a test's.
type HeaderList struct {
	Headers []Header `json:"headers"`
}
