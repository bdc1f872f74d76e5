package step

import (
	"strings"
	"testing"
)

func TestTitlesAreReadIntoVerbTargetAndValue(t *testing.T) {
	for _, c := range []struct {
		version       string
		reported      Reported
		verb          Verb
		target, value string
		masked        string
	}{
		{"1.30.0", Reported{Title: `locator.fill(internal:label="Name"i)`}, Fill, `internal:label="Name"i`, "", ""},
		{"1.51.1", Reported{Title: `locator.fill(#name)`}, Fill, `#name`, "", ""},
		{"1.52.0", Reported{Title: `locator.fill(#name)`}, Fill, "", "#name", `locator.fill(•••)`},
		{"", Reported{Title: `locator.fill(a)b)`}, Fill, "", "a)b", `locator.fill(•••)`},
		{"1.30.0", Reported{Title: `page.type(a[b=", "], x, y)`}, Type, `a[b=", "]`, "x, y", `page.type(a[b=", "], •••)`},
		{"1.30.0", Reported{Title: `locator.type(text=It's, x)`}, Type, `text=It's`, "x", `locator.type(text=It's, •••)`},
		{"1.45.3", Reported{Title: `locator.getByText(/a\).b/).nth(1).pressSequentially(x)`}, Type, `getByText(/a\).b/).nth(1)`, "x", `locator.getByText(/a\).b/).nth(1).pressSequentially(•••)`},
		{"1.45.3", Reported{Title: `locator.getByText('a).b').click`}, Click, `getByText('a).b')`, "", ""},
		{"1.45.3", Reported{Title: `apiRequestContext.post(/a?key=v)`}, Request, `/a?key=v`, "POST", `apiRequestContext.post(/a?key=•••)`},
		{"1.45.3", Reported{Title: `keyboard.down(Shift)`}, KeyDown, "", "Shift", ""},
		{"1.57.0", Reported{Title: `Fill "a" getByX() "b" getByText('"q" r')`}, Fill, `getByText('"q" r')`, `a" getByX() "b`, `Fill "•••" getByText('"q" r')`},
		{"1.57.0", Reported{Title: `Fill "x" the name field`}, Fill, "the name field", "x", `Fill "•••" the name field`},
		{"1.57.0", Reported{Title: `Fill "" locator('a')`}, Fill, `locator('a')`, "", ""},
		{"1.57.0", Reported{Title: `Click the "big" button`}, Click, `the "big" button`, "", ""},
		{"1.57.0", Reported{Title: `Click getByText('say "hi"')`}, Click, `getByText('say "hi"')`, "", ""},
		{"1.57.0", Reported{Title: `Clear cookies`}, "", "", "", ""},
		{"1.57.0", Reported{Title: `Wait for event "popup"`}, Wait, "", "popup", ""},
		{"1.57.0", Reported{Title: `Navigate to "/a?pw=b c"`}, Navigate, "/a?pw=b c", "", `Navigate to "/a?pw=•••"`},
		{"1.66.1", Reported{Title: `Click`, Subtitle: `locator('a')`}, Click, `locator('a')`, "", `Click locator('a')`},
		{"1.66.1", Reported{Title: `Fill "Fill"`, Subtitle: `locator('a')`}, Fill, `locator('a')`, "Fill", `Fill "•••" locator('a')`},
		{"1.66.1", Reported{Title: `Type`, Params: &Params{Value: "x"}}, Type, "", "x", ""},
		{"1.66.1", Reported{Title: `Drag and drop`, Params: &Params{Source: "a", Target: "b"}}, Drag, "a", "", "Drag and drop a to b"},
		{"1.66.1", Reported{Title: `Navigate`, Subtitle: "h/?key=v", Params: &Params{URL: "http://h/?key=v"}}, Navigate, "http://h/?key=v", "", "Navigate h/?key=•••"},
		{"1.99.0", Reported{Title: `Teleport`}, "", "", "", ""},
	} {
		c.reported.Category = "pw:api"
		if c.masked == "" {
			c.masked = c.reported.Title
		}
		steps, masker := Read(Test{Playwright: c.version, Steps: []Reported{c.reported}}, false)
		if s := &steps[0]; s.Verb != c.verb || s.Locator+s.URL != c.target || s.Value != c.value || masker.Title(s) != c.masked {
			t.Errorf("%s: verb %q, target %q, value %q, masked %q", s.Title, s.Verb, s.Locator+s.URL, s.Value, masker.Title(s))
		}
	}
}

func TestAssertionsAreToldFromMessages(t *testing.T) {
	for title, want := range map[string]string{
		`Expect "soft toHaveScreenshot(a b.png)"`: "toHaveScreenshot",
		`expect.poll.soft.not.toBe`:               "poll not toBe",
		`not toBeVisible`:                         "not toBeVisible",
		`not my problem`:                          "not my problem",
		`Expect "the moon"`:                       `Expect "the moon"`,
	} {
		steps, _ := Read(Test{Steps: []Reported{{Title: title, Category: "expect"}}}, false)
		if got := assertionWords(steps[0]); got != want || (steps[0].Matcher != "") != strings.Contains(want, "to") {
			t.Errorf("%s: %q", title, got)
		}
	}
}

func TestAValueFromAnErrorIsHiddenInEarlierSteps(t *testing.T) {
	for _, failure := range []Error{
		{Message: "elementHandle.fill(\"hunter2\")"},
		{Snippet: "\x1b[31m>\x1b[39m 5 | await field.\x1b[33mfill\x1b[39m(\x1b[32m'hunter2'\x1b[39m);"},
	} {
		steps, masker := Read(Test{
			Playwright: "1.30.0",
			Steps:      []Reported{{Title: "Log in with hunter2", Category: "test.step"}},
			Errors:     []Error{failure},
		}, false)
		if got := masker.Title(&steps[0]); got != "Log in with •••" {
			t.Error(got)
		}
	}
}

func TestSourceSplitsALocation(t *testing.T) {
	if file, line := (&Reported{Location: "C:/a:b.ts:12:5"}).Source(); file != "C:/a:b.ts" || line != 12 {
		t.Error(file, line)
	}
}

func FuzzTitle(f *testing.F) {
	for _, version := range versions {
		for _, s := range captured(f, version, "failures").Steps {
			f.Add(version, s.Title, s.Subtitle, s.Category == "expect")
		}
	}
	f.Fuzz(func(t *testing.T, version, title, subtitle string, assertion bool) {
		category := map[bool]string{true: "expect", false: "pw:api"}[assertion]
		params := &Params{Value: subtitle, Source: version}
		steps, masker := Read(Test{Playwright: version, Steps: []Reported{
			{Title: title, Subtitle: subtitle, Category: category}, {Title: title, Category: category, Params: params},
		}}, false)
		for _, s := range steps {
			if masked := masker.Title(&s); !strings.HasPrefix(s.FullTitle, title) || s.Verb.Types() && s.valueAt.end > s.valueAt.start && !strings.Contains(masked, "•••") {
				t.Errorf("%+v gives %q", s, masked)
			}
		}
	})
}
