// Package fault holds the errors that cross the ABI as values.
package fault

import (
	"errors"
	"fmt"

	"stepglass/core/render/text"
)

// New makes an error with a code.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }

// From keeps the whole message of err and the code found in its chain. No code means a bug.
func From(err error) *Error {
	if coded, ok := errors.AsType[*Error](err); ok {
		return &Error{Code: coded.Code, Message: err.Error()}
	}
	return &Error{Code: Internal, Message: err.Error()}
}

// CheckInputs refuses any other number of raw inputs than an operation takes.
func CheckInputs(inputs [][]byte, count int) error {
	if len(inputs) != count {
		return New(BadRequest, "the operation takes %s, got %d", text.Count(count, "input"), len(inputs))
	}
	return nil
}
