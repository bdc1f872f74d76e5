package label

import (
	"strings"
	"testing"
	"unicode/utf8"

	"stepglass/core/render/text"
	"stepglass/core/steps/step"
)

func labelOf(category, title, subtitle string, style Style, reveal bool) string {
	test := step.Test{Playwright: "1.45.3", Steps: []step.Reported{{Category: category, Title: title, Subtitle: subtitle}}}
	steps, masker := step.Read(test, reveal)
	return Of(&steps[0], masker, style)
}

var locators = map[string]string{
	`getByRole('button', { name: 'Accept trial', exact: true })`: `"Accept trial"`,
	`getByRole('heading', { level: 2 })`:                         `"heading"`,
	`getByRole('link', { name: /sign [/(]in, now/i })`:           `/sign [/(]in, now/`,
	`getByText('It\'s 5, or (6). Go')`:                           `"It's 5, or (6). Go"`,
	`getByTestId('size')`:                                        `"size"`,
	`locator('.cart > li.item')`:                                 `".cart > li.item"`,
	`locator('text=Save')`:                                       `"Save"`,
	`locator('xpath=//a[@href="/x"]')`:                           `"//a[@href="/x"]"`,
	`locator('li').nth(11)`:                                      `12th "li"`,
	`locator('li').nth(21)`:                                      `22nd "li"`,
	`locator('li').filter({ visible: true }).last()`:             `last "li"`,
	`locator('iframe').contentFrame().getByText('Inner')`:        `"Inner" in "iframe"`,
	`getByText('Yes').or(getByText('OK'))`:                       `"Yes" or "OK"`,

	`getByRole('row', { name: 'Ann' }).getByRole('cell').getByLabel('Delete')`:       `"Delete" in "Ann"`,
	`getByRole('listitem').filter({ hasText: /One/ }).getByRole('button').first()`:   `first "button" in "listitem" with /One/`,
	`locator('li').filter({ hasNot: getByRole('img', { name: 'Sold' }) })`:           `"li" without "Sold"`,
	`internal:role=listitem >> internal:has-text=/One/ >> internal:role=button`:      `"button" in "listitem" with /One/`,
	`internal:role=button[disabled=false][name="a >> \"b\""i] >> nth=-1`:             `last "a >> "b""`,
	`iframe >> internal:control=enter-frame >> internal:attr=[placeholder="Email"i]`: `"Email" in "iframe"`,
	`li >> internal:has="internal:testid=[data-testid=\"tick\"s]"`:                   `"li" with "tick"`,
	`the red button`: `"the red button"`,

	`getByText('` + strings.Repeat("👩‍👩‍👧", 50) + `')`: `"` + strings.Repeat("👩‍👩‍👧", 39) + `…"`,
}

func TestLocatorsReadWell(t *testing.T) {
	for locator, want := range locators {
		if got := labelOf("pw:api", "Click", locator, Trimmed, false); got != "Click "+want {
			t.Errorf("%s: got %s, want Click %s", locator, got, want)
		}
	}
}

func TestTitlesOfEveryGeneration(t *testing.T) {
	for _, c := range []struct{ category, title, subtitle, want string }{
		{"pw:api", `locator.click(internal:role=button[name="Go"i])`, "", `Click "Go"`},
		{"pw:api", `locator.getByRole('button', { name: 'Go' }).dblclick`, "", `Double click "Go"`},
		{"pw:api", `Click getByRole('button', { name: 'Go' })`, "", `Click "Go"`},
		{"pw:api", `page.goto(https://ann:pw@shop.test/pricing/overview?a=b#c)`, "", `Open /pricing/overview`},
		{"pw:api", `page.goto(https://shop.test#/cart?a=b)`, "", `Open /#/cart`},
		{"pw:api", `Navigate to "about:blank"`, "", `Open about:blank`},
		{"pw:api", `Fill "hunter2"`, `getByLabel('Password')`, `Fill "Password" with "•••"`},
		{"pw:api", `Fill "name"`, `getByRole('textbox', { name: 'User' })`, `Fill "User" with "•••"`},
		{"pw:api", `locator.type(#name, Ann)`, "", `Type "•••" into "#name"`},
		{"pw:api", `Press "Enter"`, "", `Press "Enter"`},
		{"pw:api", `Select option`, `getByLabel('Size')`, `Select an option in "Size"`},
		{"pw:api", `Teleport "home"`, "", `Teleport "home"`},
		{"expect", `Expect "toHaveText"`, `getByRole('heading')`, `"heading" to have text`},
		{"expect", `Expect "soft not toHaveJSProperty" locator('a')`, "", `"a" not to have JS property`},
		{"expect", `Expect "toHaveScreenshot(home.png)"`, "", `Expect to have screenshot "home.png"`},
		{"expect", `expect.soft.toHaveURL`, "", `Page to have URL`},
		{"expect", "the shop\nis open", `getByRole('heading')`, `the shop is open`},
	} {
		if got := labelOf(c.category, c.title, c.subtitle, Trimmed, false); got != c.want {
			t.Errorf("%s: got %s, want %s", c.title, got, c.want)
		}
	}
}

func TestMaskingAppliesToBothStyles(t *testing.T) {
	secret := strings.Repeat("hunter2 ", 9) + "end"
	title, locator := `Fill "`+secret+`"`, `getByText('Pin `+secret+`')`
	if got := labelOf("pw:api", title, locator, Trimmed, false); got != `Fill "Pin •••" with "•••"` {
		t.Errorf("trimmed: %s", got)
	}
	if got := labelOf("pw:api", title, locator, Raw, false); got != `Fill "•••" getByText('Pin •••')` {
		t.Errorf("raw: %s", got)
	}
	if got := labelOf("pw:api", `Fill "Ann"`, `getByLabel('Name')`, Trimmed, true); got != `Fill "Name" with "Ann"` {
		t.Errorf("revealed: %s", got)
	}
}

func FuzzAnyLocatorGivesOneShortLine(f *testing.F) {
	for locator := range locators {
		f.Add(locator)
	}
	f.Fuzz(func(t *testing.T, locator string) {
		got := labelOf("pw:api", "Click", locator, Trimmed, false)
		if !strings.HasPrefix(got, "Click") || text.Printable(got) != got || !utf8.ValidString(got) || text.Cut(got, 2*longestLabel) != got {
			t.Errorf("%q gives %q", locator, got)
		}
	})
}
