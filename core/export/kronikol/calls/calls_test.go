package calls

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var typed = []Typed{{"#password", `hun"ter2`}, {"#name", "Ann Lee"}, {"#qty", "2"}, {"#zip", "90210"}, {"#q", "orders"}}

func masked(request MaskRequest) []Call {
	request.Typed = typed
	_, outputs, _ := Mask(request, nil)
	return Read(outputs)
}

func maskedBody(body string, length int) *Message {
	return masked(MaskRequest{Calls: []Call{{URL: "http://h/", Request: &Message{Body: body, Length: length}}}})[0].Request
}

// split takes text with each secret between « and ».
func split(marked string) (given, want string) {
	return strings.NewReplacer("«", "", "»", "").Replace(marked), regexp.MustCompile(`«[^»]*»`).ReplaceAllString(marked, "•••")
}

func TestBodiesLoseSecretsTypedTextAndSecretNamedFields(t *testing.T) {
	for _, marked := range []string{
		`{"p": "«hun\"ter2»", "who": "«Ann Lee»", "hi": "Hello «Ann Lee»!", "qty": 2, "token_type": "bearer", "orders": []}`,
		`{"credentials": {"a": ["«x»"], "on": true}, "plan": "pro", "newPassword": "«y»", "code": "NOT_FOUND", "card": {"n": "«4242424242424242»"}}`,
		`[{"name": "csrf_token", "value": "«x»"}, {"name": "size", "value": "M"}]`,
		`{"query": "mutation { login(password: \"«x»\") }", "next": "/a?key=«k»"}`, `{"a": 1, "password": "«cut her»`,
		`p=«hun%22ter2»&who=«Ann+Lee»&user%5Bpassword%5D=«x»&plan=pro`,
		"--b\r\nContent-Disposition: form-data; name=\"otp\"\r\n\r\n«x»\r\n--b\r\nContent-Disposition: form-data; name=\"plan\"\r\n\r\npro\r\n--b--",
		`<p>Hi «Ann Lee»</p><input name="a" value="b"><input name="csrf_token" value="«x»">`, `<login><password>«x»</password></login>`,
	} {
		if given, want := split(marked); maskedBody(given, 0).Content() != want {
			t.Errorf("got  %s\nwant %s", maskedBody(given, 0).Content(), want)
		}
	}
	if got := maskedBody(`{"pin":1,"zip":90210,"n":902100}`, 0).Body; got != `{"pin":"•••","zip":"•••","n":902100}` {
		t.Error(got)
	}
}

func TestURLsAndHeadersAreMasked(t *testing.T) {
	url, want := split("http://h/orders/«Ann%20Lee»?who=«ann+lee»&page=3&token=«t»")
	got := masked(MaskRequest{Calls: []Call{{URL: strings.Replace(url, "h/", "ann:pw@h/", 1) + "#top", Response: &Message{Headers: []Header{
		{"Location", url}, {"x-shop", "1"}, {"test-tracking-trace-id", "1"}, {"accept", "*/*"},
	}}}}})[0]
	if diff := cmp.Diff([]Header{{"Location", want}, {"x-shop", "•••"}, {"accept", "*/*"}}, got.Response.Headers); diff != "" || got.URL != want {
		t.Error(got.URL, diff)
	}
}

func TestABodyIsCutAsTheTapCutsIt(t *testing.T) {
	for _, c := range []struct {
		body   string
		length int
		want   string
	}{
		{strings.Repeat("é", longestBody), 0, strings.Repeat("é", longestBody)},
		{"a" + strings.Repeat("😀", longestBody), 0, "a" + strings.Repeat("😀", longestBody/2-1) + "\n\n…truncated (131073 chars total)"},
		{strings.Repeat("a", 2*longestBody), 500_000, strings.Repeat("a", longestBody) + "\n\n…truncated (500000 chars total)"},
		{strings.Repeat(" ", longestBody-4) + `hun"ter2 and more`, 0, strings.Repeat(" ", longestBody-4) + "••• \n\n…truncated (65549 chars total)"},
	} {
		once := maskedBody(c.body, c.length)
		for _, got := range []string{once.Content(), maskedBody(once.Body, once.Length).Content()} {
			if got != c.want {
				t.Errorf("%d bytes ending %q", len(got), got[len(got)-50:])
			}
		}
	}
}

func TestServicesAreNamedByHostOrByTheMap(t *testing.T) {
	request := MaskRequest{Services: []Service{{"https://API.shop.test:443/", "api"}, {"ads.test", ""}}}
	for id, url := range []string{"https://api.shop.test/a", "http://api.shop.test/a", "http://localhost:3000/", "https://ads.test/", "data:,x"} {
		request.Calls = append(request.Calls, Call{ID: id, URL: url})
	}
	var got []string
	for _, call := range masked(request) {
		got = append(got, call.Service)
	}
	if diff := cmp.Diff([]string{"api", "api.shop.test", "localhost:3000"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheLastWholeLineOnACallCounts(t *testing.T) {
	const start = `{"id":1,"service":"h","url":"http://h/"`
	if got := Read([][]byte{[]byte(start + "}\n"), []byte(start + `,"status":200}` + "\n" + start + `,"status":5`)}); len(got) != 1 || got[0].Status != 200 {
		t.Error(got)
	}
}

func FuzzJSONStaysJSONAndLosesItsPassword(f *testing.F) {
	f.Add(`{"a":["hun\"ter2",1e3,{"token":{"b":null}}],"c":"\ud83d"}`)
	f.Add("a=b&<pw>x</pw> form-data; name=\"pw\"\r\n\r\n")
	f.Fuzz(func(t *testing.T, body string) {
		maskedBody(body, 0)
		if whole := `{"a":` + body + `,"password":"Z7Q9"}`; json.Valid([]byte(body)) && len(body) < longestBody/4 && !strings.Contains(body, "Z7Q9") {
			if got := maskedBody(whole, 0).Body; !json.Valid([]byte(got)) || strings.Contains(got, "Z7Q9") {
				t.Errorf("%s gives %s", whole, got)
			}
		}
	})
}
