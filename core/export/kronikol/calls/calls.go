// Package calls makes a test's HTTP calls fit to be stored: named, masked and cut.
package calls

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/mailru/easyjson/jlexer"
	"github.com/mailru/easyjson/jwriter"

	"stepglass/core/render/text"
	"stepglass/core/steps/label"
	"stepglass/core/steps/mask"
)

const (
	// longestBody is in UTF-16 units, as Kronikol's proxy tap counts.
	longestBody = 65_536
	// In characters.
	longestValue   = 2_000
	longestFailure = 200
)

// Mask gives one line for each call that is not left out.
func Mask(request MaskRequest, _ [][]byte) (Empty, [][]byte, error) {
	var found mask.Collector
	found.Add(mask.Learned{Secrets: request.Secrets})
	for _, typed := range request.Typed {
		found.Typed(typed.Field, typed.Text)
	}
	secrets := found.Secrets()
	lines := jwriter.Writer{NoEscapeHTML: true}
	for _, call := range request.Calls {
		if call.Service = serviceOf(call.URL, request.Services); call.Service != "" {
			call.hide(secrets)
			call.MarshalEasyJSON(&lines)
			lines.RawByte('\n')
		}
	}
	return Empty{}, [][]byte{lines.Buffer.BuildBytes()}, nil
}

// serviceOf gives "" for a call to leave out.
func serviceOf(url string, services []Service) string {
	origin := originOf(url)
	_, host, _ := strings.Cut(origin, "://")
	for _, service := range services {
		if origin != "" && (originOf(service.Origin) == origin || strings.EqualFold(service.Origin, host)) {
			return service.Name
		}
	}
	return host
}

func originOf(url string) string {
	origin, _ := label.SplitURL(url)
	if origin = strings.ToLower(origin); strings.HasPrefix(origin, "https:") {
		return strings.TrimSuffix(origin, ":443")
	}
	return strings.TrimSuffix(origin, ":80")
}

// Read gives the last word on each call in the outputs of [Mask]. It skips a line that a crash has torn.
func Read(batches [][]byte) (all []Call) {
	places := map[int]int{}
	for _, batch := range batches {
		for line := range bytes.Lines(batch) {
			var call Call
			lexer := jlexer.Lexer{Data: line}
			if call.UnmarshalEasyJSON(&lexer); lexer.Error() != nil || call.Service == "" || originOf(call.URL) == "" {
				continue
			}
			if place, known := places[call.ID]; known {
				all[place] = call
			} else {
				places[call.ID], all = len(all), append(all, call)
			}
		}
	}
	return all
}

// HideAgain masks a call that [Mask] gave, if it shows a value that was not known then.
func (c *Call) HideAgain(secrets *mask.Secrets) {
	shows := secrets.ShowsValue(c.URL) || secrets.ShowsValue(c.Failure)
	for _, m := range [...]*Message{c.Request, c.Response} {
		shows = shows || m != nil && (secrets.ShowsValue(m.Body) || slices.ContainsFunc(m.Headers, func(h Header) bool { return secrets.ShowsValue(h.Value) }))
	}
	if shows {
		c.hide(secrets)
	}
}

// hide masks and then cuts.
func (c *Call) hide(secrets *mask.Secrets) {
	url, _, _ := strings.Cut(mask.WithoutUser(c.URL), "#")
	origin, _ := label.SplitURL(url)
	c.URL = origin + text.Cut(secrets.MaskSentURL(url[len(origin):]), longestValue)
	failure, _, _ := strings.Cut(text.StripANSI(c.Failure), "\n")
	c.Failure = text.Cut(secrets.Mask(failure), longestFailure)
	c.Request.hide(secrets)
	c.Response.hide(secrets)
}

func (m *Message) hide(secrets *mask.Secrets) {
	if m == nil {
		return
	}
	kept := m.Headers[:0]
	for _, header := range m.Headers {
		switch name := strings.ToLower(header.Name); {
		case name == "" || name[0] == ':' || name == "traceparent" || strings.HasPrefix(name, "test-tracking-"):
			continue
		case !mask.IsHarmlessHeader(name):
			header.Value = mask.Placeholder
		case name == "referer" || name == "location":
			header.Value = text.Cut(secrets.MaskSentURL(header.Value), longestValue)
		default:
			header.Value = text.Cut(secrets.Mask(header.Value), longestValue)
		}
		kept = append(kept, header)
	}
	m.Headers = kept

	// Masking can shorten a text, so it is given more than will stay.
	body := cut(m.Body, 2*longestBody)
	wasCut := len(body) < len(m.Body) || m.Length > len(m.Body) || m.Length > 0 && m.Length > lengthOf(m.Body)
	if wasCut {
		body = withoutLastWord(body)
	}
	masked := secrets.MaskBody(body)
	if body = cut(masked, longestBody); wasCut || len(body) < len(masked) {
		m.Length = max(m.Length, lengthOf(m.Body))
	} else {
		m.Length = 0
	}
	m.Body = body
}

func lengthOf(body string) (units int) {
	for _, r := range body {
		units += utf16.RuneLen(r)
	}
	return units
}

// cut keeps whole characters.
func cut(body string, units int) string {
	if len(body) <= units {
		return body
	}
	for at, r := range body {
		if units -= utf16.RuneLen(r); units < 0 {
			return body[:at]
		}
	}
	return body
}

// withoutLastWord drops what may be half a secret, which could no longer be found.
func withoutLastWord(body string) string {
	const longestWord = 64
	if end := strings.LastIndexAny(body, " \n\"&,=>") + 1; len(body)-end <= longestWord && end > longestBody {
		return body[:end]
	}
	return body
}

// Content is the body, with the ending by which Kronikol knows a cut one.
func (m *Message) Content() string {
	if m.Length == 0 {
		return m.Body
	}
	return m.Body + "\n\n…truncated (" + strconv.Itoa(m.Length) + " chars total)"
}
