package diffdeck

import (
	"math"
	"strconv"
	"strings"

	"stepglass/core/abi/fault"
	"stepglass/core/render/text"
)

// formFields pairs each of the form's plain fields with its key in a sidecar.
var formFields = [...]struct {
	name, key string
	kind      kind
}{
	{"testTitle", "test", str},
	{"testFile", "file", str},
	{"testId", "testId", str},
	{"status", "status", str},
	{"durationMs", "durationMs", number},
	{"retries", "retries", number},
	{"branch", "branch", str},
	{"commitSha", "commit", str},
}

// WrapVideo gives the bytes of a multipart body that go before a video, and those that go after it.
func WrapVideo(request FormRequest, inputs [][]byte) (Form, [][]byte, error) {
	if len(inputs) != 1 || request.Boundary == "" {
		return Form{}, nil, fault.New(fault.BadRequest, "a form needs a boundary and one sidecar")
	}
	sidecar, metadata, err := readSidecar(inputs[0], request)
	if err != nil {
		return Form{}, nil, err
	}
	videoType := "video/webm"
	if strings.HasSuffix(strings.ToLower(request.FileName), ".mp4") {
		videoType = "video/mp4"
	}
	opening := "--" + request.Boundary + "\r\nContent-Disposition: form-data; name=\""
	before := opening + `video"; filename="` + quotable(request.FileName) + "\"\r\nContent-Type: " + videoType + "\r\n\r\n"

	after := make([]byte, 0, len(metadata)+2048)
	add := func(name, value string) {
		after = append(after, "\r\n"+opening+name+"\"\r\n\r\n"+value...)
	}
	add("videoType", videoType)
	for _, field := range formFields {
		member := sidecar.member(field.key)
		if member.kind == null {
			continue
		}
		if err := need(field.key, member, field.kind); err != nil {
			return Form{}, nil, err
		}
		if field.kind == number {
			n, _ := strconv.ParseFloat(member.text, 64)
			add(field.name, strconv.FormatFloat(math.Round(n), 'f', 0, 64))
		} else if member.text != "" || field.key == "test" {
			add(field.name, member.text)
		}
	}
	add("metadata", "")
	after = append(append(after, metadata...), "\r\n--"+request.Boundary+"--\r\n"...)
	form := Form{"multipart/form-data; boundary=" + request.Boundary, line(sidecar.member("test").text)}
	return form, [][]byte{[]byte(before), after}, nil
}

// quotable escapes a file name as browsers do, and the backslash too, which many servers take for an escape.
func quotable(name string) string {
	for _, escape := range [...][2]string{{`"`, "%22"}, {"\r", "%0D"}, {"\n", "%0A"}, {`\`, "%5C"}} {
		name = strings.ReplaceAll(name, escape[0], escape[1])
	}
	return name
}

// line makes anyone's text one short line that is safe to print.
func line(s string) string {
	const longestLine = 300
	return text.Cut(text.Printable(text.StripANSI(strings.TrimSpace(s))), longestLine)
}
