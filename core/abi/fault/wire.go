package fault

// Code tells a host what kind of failure it has, without reading the message.
type Code string

const (
	// BadRequest means that the frame or its JSON is not what the operation takes.
	BadRequest Code = "bad-request"
	// BadInput means that a user's file is empty, cut or corrupt.
	BadInput Code = "bad-input"
	// Unsupported means that the input may be valid but is of a form or version not read here.
	Unsupported Code = "unsupported"
	// TooLarge means that the input is past a stated limit.
	TooLarge Code = "too-large"
	// Internal means a bug in the core.
	Internal Code = "internal"
)

// Error is the answer of an operation that failed.
type Error struct {
	Code Code `json:"code"`
	// Message is one line that names the cause.
	Message string `json:"message"`
}
