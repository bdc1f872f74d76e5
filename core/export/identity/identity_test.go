package identity

import (
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"stepglass/core/abi/fault"
)

const trace = "0af7651916cd43dd8448eb211c80319c"

func nameHeader(t *testing.T, name string) string {
	list, err := Headers(Identity{TestName: name, TraceID: trace})
	if err != nil {
		t.Fatal(err)
	}
	return list.Headers[0].Value
}

func TestNamesAreEncodedOnlyWhenTheyMustBe(t *testing.T) {
	for name, want := range map[string]string{
		`pays 50% ("net")`:              `pays 50% ("net")`,
		"café (1)":                      "UTF-8''caf%C3%A9%20%281%29",
		" padded":                       "UTF-8''%20padded",
		"a\r\nb: c":                     "UTF-8''a%0D%0Ab%3A%20c",
		"UTF-8''a":                      "UTF-8''UTF-8%27%27a",
		"\xff":                          "UTF-8''%EF%BF%BD",
		"":                              trace,
		strings.Repeat("a ", 300) + "a": strings.Repeat("a ", 255) + "a",
		strings.Repeat("🇳🇱", 30):        "UTF-8''" + strings.Repeat("%F0%9F%87%B3%F0%9F%87%B1", 21),
	} {
		if got := nameHeader(t, name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestAnyNameFitsAHeaderAndDecodesToItsOwnStart(t *testing.T) {
	names := rapid.StringN(1, 400, -1)
	for seed := range 500 {
		name := names.Example(seed)
		value := nameHeader(t, name)
		if len(value) > 512 || strings.TrimSpace(value) != value || strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' }) {
			t.Fatalf("%q gives the unsafe %q", name, value)
		}
		if encoded, isEncoded := strings.CutPrefix(value, "UTF-8''"); isEncoded {
			value, _ = url.PathUnescape(encoded)
		}
		if value == "" || !strings.HasPrefix(name, value) || len(name) < 160 && value != name {
			t.Fatalf("%q decodes to %q", name, value)
		}
	}
}

func TestRefusesIdsThatWouldNotJoin(t *testing.T) {
	for id, want := range map[Identity]fault.Code{
		{TraceID: strings.ToUpper(trace)}:                  fault.BadRequest,
		{TraceID: strings.Repeat("0", 32)}:                 fault.BadRequest,
		{TraceID: trace, SpanID: "12"}:                     fault.BadRequest,
		{TraceID: trace, TestID: strings.Repeat("a", 513)}: fault.TooLarge,
	} {
		if _, err := Headers(id); err == nil || fault.From(err).Code != want {
			t.Errorf("%+v: got %v, want %s", id, err, want)
		}
	}
}
