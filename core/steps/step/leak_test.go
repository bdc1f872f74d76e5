package step

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"net/url"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"stepglass/core/steps/mask"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func call(title, subtitle string) Reported {
	return Reported{Category: "pw:api", Title: title, Subtitle: subtitle}
}

func quoted(s string) string {
	bytes, _ := json.Marshal(s)
	return string(bytes)
}

// showings are the ways in which a run can show that a value is a secret.
var showings = map[string]func(secret string) SecretsRequest{
	"a password field": func(secret string) SecretsRequest { return typing(call(`Fill "`+secret+`"`, `getByLabel('Password')`)) },
	"the keyboard": func(secret string) SecretsRequest {
		return typing(call("Click", `locator('#pwd')`), call(`Type "`+secret+`"`, ""))
	},
	"single keys": func(secret string) SecretsRequest {
		var keys []Reported
		for _, key := range secret {
			keys = append(keys, call(`Press "`+string(key)+`"`, `getByLabel('PIN')`))
		}
		return typing(keys...)
	},
	"a call log": func(secret string) SecretsRequest {
		failed := call("Fill", `locator('#x')`)
		failed.Error = &Error{Message: "Call log:\n  - locator resolved to <input type=\"password\"/>\n  - fill(\"" + secret + "\")"}
		return typing(failed)
	},
	"a URL": func(secret string) SecretsRequest {
		return typing(call("Navigate", "/a?token="+url.QueryEscape(secret)))
	},
	"a const": func(secret string) SecretsRequest {
		return SecretsRequest{Sources: []string{"const pw = " + quoted(secret)}}
	},
}

func typing(steps ...Reported) SecretsRequest {
	return SecretsRequest{Tests: []Test{{Playwright: "1.66.1", Steps: steps}}}
}

func TestASecretThatOneTestShowsLeaksFromNoOther(t *testing.T) {
	spellings := []func(string) string{
		func(s string) string { return s }, quoted, url.QueryEscape, url.PathEscape, html.EscapeString, strings.ToUpper,
		func(s string) string { return s[:2] + "\x1b[7m" + s[2:] },
	}
	places := []string{
		"%s", "log in with %s", "Received: %s\nTimeout: 5ms", "getByText(%s)", "  - locator resolved to <p>%s</p>", "http://h/a/%s?b=1",
		"- paragraph: Hello %s!", "x%sy", "    at %s (a.js:1:2)", "{\"echo\":%s}",
	}
	rapid.Check(t, func(t *rapid.T) {
		secret := "qq1" + rapid.StringOfN(rapid.RuneFrom([]rune("ant2é語 \"'\\%&+<>/.(")), 0, 8, -1).Draw(t, "middle") + "zz2"
		text := fmt.Sprintf(rapid.SampledFrom(places).Draw(t, "place"), rapid.SampledFrom(spellings).Draw(t, "spelling")(secret))
		for name, show := range showings {
			known, _ := FindSecrets(show(secret))
			failure := Error{Message: text, Cause: &Error{Message: text}}
			steps, masker := Read(Test{Known: &known, Steps: []Reported{{Title: text, Category: "test.step"}, call("Click", text)}}, false)
			terminal, _ := mask.MaskTexts(mask.TextsRequest{Secrets: known.Secrets, Texts: []string{text}})
			for _, masked := range []string{masker.Title(&steps[0]), masker.Title(&steps[1]), masker.Error(&failure), masker.Name(secret), terminal.Texts[0]} {
				if lower := strings.ToLower(masked); strings.Contains(lower, "qq") || strings.Contains(lower, "zz") {
					t.Fatalf("known from %s, it is left in %q", name, masked)
				}
			}
		}
	})
}

func TestKeysAreHiddenWhenTheySpellSomething(t *testing.T) {
	for keys, want := range map[string]string{
		"4 Digit8 1 Numpad9 Enter": "••• ••• ••• ••• Enter | code •••", "j Tab Control+A": "j Tab Control+A | code 4819",
	} {
		var test Test
		for key := range strings.FieldsSeq(keys) {
			test.Steps = append(test.Steps, call(`Press "`+key+`"`, ""))
		}
		steps, masker := Read(test, false)
		got := ""
		for i := range steps {
			got += strings.TrimSuffix(strings.TrimPrefix(masker.Title(&steps[i]), `Press "`), `"`) + " "
		}
		if got += "| " + masker.Text("code 4819"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnErrorComesWithItsCauses(t *testing.T) {
	_, masker := Read(Test{}, false)
	if got := masker.Error(&Error{Message: "a", Cause: &Error{Message: "b", Cause: &Error{Message: "c"}}}); got != "a\n[cause]: b\n[cause]: c" {
		t.Error(got)
	}
}

func zipped(name, content string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	file, _ := archive.Create(name)
	_, _ = file.Write([]byte(content))
	_ = archive.Close()
	return out.Bytes()
}

func TestWhichTracesHoldASecret(t *testing.T) {
	known := Test{Known: &mask.Learned{Secrets: []string{`hun"ter2`}}}
	for name, c := range map[string]struct {
		test  Test
		trace []byte
		holds bool
	}{
		"clean":            {known, zipped("a.trace", `{"name":"accept","value":"text/html"}`), false},
		"typed a name":     {typing(call(`Fill "Ann"`, `locator('#name')`)).Tests[0], zipped("a.trace", "Ann"), false},
		"typed a password": {typing(call(`Fill "admin"`, `locator('#pw')`)).Tests[0], zipped("a.trace", ""), true},
		"across chunks":    {known, zipped("a.trace", strings.Repeat(" ", chunkBytes-4)+`hun\"ter2`), true},
		"a header":         {known, zipped("a.network", `{"name":"Authorization","value":"Basic YW5uOnB3"}`), true},
		"cut":              {known, zipped("a.trace", "")[:60], true},
	} {
		if got, _ := CheckTrace(c.test, [][]byte{c.trace}); got.HoldsSecret != c.holds {
			t.Errorf("%s: %v", name, got)
		}
	}
}
