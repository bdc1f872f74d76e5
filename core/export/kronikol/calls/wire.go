package calls

// Call is one hop of an HTTP request that a test's browser or API client made.
type Call struct {
	// ID is unique in the attempt. A later call with the same one replaces the earlier.
	ID     int    `json:"id"`
	Method string `json:"method"`
	URL    string `json:"url"`
	// StartTime and EndTime are in milliseconds since 1970. A call that has not ended has no EndTime.
	StartTime float64 `json:"startTime"`
	EndTime   float64 `json:"endTime,omitempty"`
	Status    int     `json:"status,omitempty"`
	// Failure says why there was no answer, such as net::ERR_CONNECTION_REFUSED.
	Failure string `json:"failure,omitempty"`
	// Caller names a second participant. It is left out for the test's own calls.
	Caller string `json:"caller,omitempty"`
	// Service is set by kronikolMaskCalls.
	Service  string   `json:"service,omitempty"`
	Request  *Message `json:"request,omitempty"`
	Response *Message `json:"response,omitempty"`
}

// Message is a request's or a response's headers and text.
type Message struct {
	Headers []Header `json:"headers,omitempty"`
	// Body may be cut by the host, to no less than 131,072 characters.
	Body string `json:"body,omitempty"`
	// Length is that of the whole body in UTF-16 units, where Body is cut.
	Length int `json:"length,omitempty"`
}

// Header is repeated for a repeated name.
type Header struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// MaskRequest holds calls as they were seen.
type MaskRequest struct {
	Calls    []Call    `json:"calls"`
	Secrets  []string  `json:"secrets,omitempty"`
	Typed    []Typed   `json:"typed,omitempty"`
	Services []Service `json:"services,omitempty"`
}

// Typed is text that went into a field.
type Typed struct {
	// Field is its selector, or empty for the keyboard.
	Field string `json:"field"`
	Text  string `json:"text"`
}

// Service names an origin. An empty name leaves its calls out.
type Service struct {
	Origin string `json:"origin"`
	Name   string `json:"name"`
}

// Empty is the response of an operation whose whole result is raw.
type Empty struct{}
