package diffdeck

import (
	"bytes"
	"cmp"
	"strconv"
	"unicode/utf8"

	"github.com/mailru/easyjson/jwriter"

	"stepglass/core/abi/fault"
	"stepglass/core/steps/step"
)

// readSidecar gives a sidecar's members, and its timeline document as compact JSON.
func readSidecar(data []byte, request FormRequest) (sidecar value, metadata []byte, err error) {
	if head, rest, found := bytes.Cut(data, []byte(metadataKey)); found && request.Fresh {
		if sidecar, faultAt := parseJSON(append(bytes.Clone(head), '}')); faultAt < 0 {
			return sidecar, bytes.TrimSuffix(rest, []byte("}\n")), nil
		}
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if len(bytes.TrimSpace(data)) == 0 {
		return value{}, nil, fault.New(fault.BadInput, "the sidecar is empty")
	}
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return value{}, nil, fault.New(fault.BadInput, "the sidecar is not UTF-8 text; save it as UTF-8")
	}
	sidecar, faultAt := parseJSON(data)
	if faultAt >= 0 {
		line := 1 + bytes.Count(data[:min(faultAt, len(data))], []byte("\n"))
		return value{}, nil, fault.New(fault.BadInput, "the sidecar is cut short or is not valid JSON, at line %d", line)
	}
	document := sidecar.member("metadata")
	if version := document.member("schemaVersion"); version.kind == number {
		if n, _ := strconv.ParseFloat(version.text, 64); n > schemaVersion {
			return value{}, nil, fault.New(fault.Unsupported, "the sidecar has schema version %s, and this stepglass reads %d; update it", version.text, schemaVersion)
		}
	}
	steps := document.member("steps")
	err = cmp.Or(need("test", sidecar.member("test"), str), need("metadata", document, object), need("metadata.steps", steps, array))
	if err != nil {
		return value{}, nil, err
	}
	// Our own sidecars were masked, or deliberately not, when they were written.
	if document.member("reporter").text != reporterName && !request.RevealInput {
		maskSteps(steps.children)
	}
	w := jwriter.Writer{NoEscapeHTML: true}
	document.write(&w)
	return sidecar, w.Buffer.BuildBytes(), nil
}

func need(name string, v *value, want kind) error {
	switch v.kind {
	case want:
		return nil
	case null:
		return fault.New(fault.BadInput, "the sidecar has no %q", name)
	}
	return fault.New(fault.BadInput, "the sidecar's %q must be %s, not %s", name, want, v.kind)
}

func maskSteps(written []value) {
	reported := make([]step.Reported, len(written))
	for i := range written {
		reported[i] = step.Reported{Title: written[i].member("title").text, Category: written[i].member("category").text}
		if failure := written[i].member("error"); failure.kind == str {
			reported[i].Error = &step.Error{Message: failure.text}
		}
	}
	steps, masker := step.Read(step.Test{Steps: reported}, false)
	for i := range written {
		if title := written[i].member("title"); title.kind == str {
			title.text = masker.Title(&steps[i])
		}
		if failure := written[i].member("error"); failure.kind == str {
			failure.text = masker.Text(failure.text)
		}
	}
}
