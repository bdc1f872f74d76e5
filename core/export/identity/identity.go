// Package identity writes the HTTP headers by which Kronikol ties a backend's calls to a test.
package identity

import (
	"cmp"
	"strings"

	"github.com/rivo/uniseg"

	"stepglass/core/abi/fault"
)

const (
	maxValueBytes = 512
	// encodedPrefix marks a value as percent-encoded UTF-8 (RFC 8187).
	encodedPrefix = "UTF-8''"
)

// Headers gives Kronikol's four headers and, with a span id, traceparent.
func Headers(id Identity) (HeaderList, error) {
	trace := id.TraceID
	if !isHexID(trace, 32) {
		return HeaderList{}, fault.New(fault.BadRequest, "traceId must be 32 lowercase hex digits, not all zero")
	}
	if id.SpanID != "" && !isHexID(id.SpanID, 16) {
		return HeaderList{}, fault.New(fault.BadRequest, "spanId must be 16 lowercase hex digits, not all zero")
	}
	testID := cmp.Or(id.TestID, trace)
	idValue, whole := headerValue(testID)
	if !whole {
		return HeaderList{}, fault.New(fault.TooLarge, "testId is longer than a header's limit of %d characters", maxValueBytes)
	}
	name, _ := headerValue(id.TestName)
	caller, _ := headerValue(id.CallerName)
	headers := []Header{
		// Kronikol's middleware ignores a request with no name.
		{"test-tracking-current-test-name", cmp.Or(name, idValue)},
		{"test-tracking-current-test-id", idValue},
		{"test-tracking-caller-name", cmp.Or(caller, "Browser")},
		{"test-tracking-trace-id", strings.Join([]string{trace[:8], trace[8:12], trace[12:16], trace[16:20], trace[20:]}, "-")},
	}
	if id.SpanID != "" {
		headers = append(headers, Header{"traceparent", "00-" + trace + "-" + id.SpanID + "-01"})
	}
	return HeaderList{headers}, nil
}

func isHexID(s string, digits int) bool {
	return len(s) == digits && strings.Trim(s, "0123456789abcdef") == "" && strings.Trim(s, "0") != ""
}

// headerValue is s itself where a header can carry that, and its encoded form otherwise.
// What does not fit is cut off between graphemes.
func headerValue(s string) (value string, whole bool) {
	plain := !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' })
	if plain && strings.Trim(s, " ") == s && !strings.HasPrefix(s, encodedPrefix) {
		return strings.TrimRight(s[:min(len(s), maxValueBytes)], " "), len(s) <= maxValueBytes
	}
	value = encodedPrefix
	for rest, state := strings.ToValidUTF8(s, "\ufffd"), -1; rest != ""; {
		var grapheme string
		grapheme, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		longer := value + PercentEncode(grapheme)
		if len(longer) > maxValueBytes {
			return value, false
		}
		value = longer
	}
	return value, true
}

// PercentEncode leaves only the characters that are safe anywhere in a URL.
func PercentEncode(s string) string {
	out := make([]byte, 0, len(s))
	const hex = "0123456789ABCDEF"
	for _, b := range []byte(s) {
		if b >= 'a' && b <= 'z' || b >= 'A' && b <= 'Z' || b >= '0' && b <= '9' || strings.IndexByte("-._~", b) >= 0 {
			out = append(out, b)
		} else {
			out = append(out, '%', hex[b>>4], hex[b&15])
		}
	}
	return string(out)
}
