package mask

import (
	"encoding/json"
	"flag"
	"html"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func secrets(values ...string) *Secrets {
	var c Collector
	for _, value := range values {
		c.Typed("#password", value)
	}
	return c.Secrets()
}

func typed(values ...string) *Secrets {
	var c Collector
	for _, value := range values {
		c.Typed("#name", value)
	}
	return c.Secrets()
}

// check takes text with each secret between « and ».
func check(t *testing.T, hidden *Secrets, marked ...string) {
	t.Helper()
	for _, text := range marked {
		want := regexp.MustCompile(`«[^»]*»`).ReplaceAllString(text, Placeholder)
		if got := hidden.Mask(strings.NewReplacer("«", "", "»", "").Replace(text)); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestAShortSecretIsHiddenOnlyWhereItStandsAlone(t *testing.T) {
	check(t, secrets("a", "737", " ", ""),
		`resolved to <a href="/a/737">a link</a> after 737 tries`, `Received: "«737»"`, `getByText('«737»')`, `getByText('a')`,
		"Expected: 1\nReceived: 737", "    at a (/e/1.js:1:737)",
	)
}

func TestAWordIsHiddenOnlyWhole(t *testing.T) {
	check(t, secrets("fish", "1234", "秘密の言葉"),
		`getByTestId('selfish') has «fish».`, `code «1234», not 12345`,
		"    at run (/app/fish/a.js:1234:5)\nin «fish»", `これは«秘密の言葉»です`, `q%3D«fish»%26`, `one\n«fish»`,
	)
}

func TestACommonWordAsAPasswordGarblesNothing(t *testing.T) {
	check(t, secrets("admin", "password", "wrong", "Password1"),
		`locator('a[href="/admin"] input[type=password]')`, `<input type="password"/>`, `Something went wrong`, `- fill("«password»")`,
		`- textbox "Password": «password»`, `getByLabel("Password")`,
	)
}

func TestASecretIsHiddenHoweverAFieldGroupsOrCasesIt(t *testing.T) {
	check(t, typed("4242424242424242"), `<input value="«4242 4242 4242 4242»"/>`, "paid with «4242-4242\u00a04242 4242».", `ends in 4242`)
	check(t, secrets("ab12cd34", "swordfish"), `«AB12-CD34»`, `«SWORDFISH»`, `x«c3dvcmRmaXNo»`)
}

func TestOtherTypedTextIsHiddenOnlyAsAFieldsValue(t *testing.T) {
	const value, text = "Error: expect(locator).toHaveValue(expected) failed\n\n", "Error: expect(locator).toHaveText(expected) failed\n\n"
	check(t, typed("Buy milk", "5551234567", "one\ntwo"),
		text+"Locator: getByText('Buy milk')\nExpected: \"Buy bread\"\nReceived: \"Buy milk\"\n  - locator resolved to <li>Buy milk</li>",
		value+"Expected: \"other\"\nReceived: \"«BUY MILK»\"\nCall log:\n  - unexpected value \"«Buy mi»\"",
		value+"Expected: \"10\"\nReceived: \"12.50\"", value+"- Expected  - 1\n+ Received  + 1\n\n  «one»\n- three\n+ «two»",
		`resolved to <input value="«(555) 123-4567»"/>`, `resolved to <textarea>«Buy milk»</textarea>`, `<input type="submit" value="Buy"/>`,
		"expect(received).toBe(expected)\nReceived: \"«Buy milk»\"", `add Buy milk`, `- listitem: Buy milk`,
		`- combobox "Size": Large`, `- combobox "Item": «Buy milk»`,
		"- textbox \"New\" [ref=e2]:\n  - /placeholder: What now?\n  - text: «anything»\n- text: Buy milk",
	)
}

func TestWhichFieldsAndValuesMakeASecret(t *testing.T) {
	for _, c := range []struct {
		field, value string
		secret       bool
	}{
		{`getByLabel('Mot de passe')`, "espadon", true}, {`locator('#userPwd')`, "swordfish", true}, {`getByLabel('Code')`, "481923", true},
		{`locator('#x')`, "Tr0ub4dor&3", true}, {"", "hunter2", true}, {`getByLabel('パスワード')`, "swordfish", true},
		{`getByLabel('Zip code')`, "90210", false}, {`getByLabel('Passenger')`, "Annabel", false}, {"", "Buy 2 eggs", false},
		{`getByTestId('card').getByLabel('Title')`, "Roadmap", false}, {`getByLabel('Email')`, "Ann1@shop.test", false},
	} {
		var found Collector
		if found.Typed(c.field, c.value); found.HandledSecret() != c.secret {
			t.Errorf("%s in %s: a secret is %v", c.value, c.field, !c.secret)
		}
	}
}

func TestTokensAreKnownByTheirLook(t *testing.T) {
	check(t, Known(nil),
		`/reset/«k3J9xQ2m» and /users/1234567`, `/reset/MQ/«c2f-81a9e0d7»/`, `/reset/success`, `Bearer «abc123def456»`, `«eyJhbGciOiJIUzI1.eyJzdWIi.c2ln».`,
		`https://h/s/«9f86d081884c7d659a2feaa0c55ad015»`, `is "«q8Zr/K7mD3nGb+PxR4fiCY0wJa1rXUtn9FEMi2Tz»"`, `«sk_test_abcdefghijklmnop42»`,
		`/verify-email/«123e4567-e89b-12d3-a456-426614174000»`, `/orders/123e4567-e89b-12d3-a456-426614174000`,
		`test-results/a-b-1f3e2-pays-by-card-chromium-retry1/attachments/log-9f86d081884c7d659a2feaa0c55ad015.txt`,
		`toHaveAccessibleErrorMessage getByTestId('product-card-12-title') 2027-01-04T15:39:01.123Z`,
		`const PASSWORD = '«x y»';`, `{"api_key": "«k»", "key": "Enter"}`, `"{\"token\":\"«t»\",\"a\":\"b\"}"`, `passwordInput = 'input.pw'`,
	)
}

func TestACommitHashStaysOnlyWhereItIsCalledOne(t *testing.T) {
	const hash = "3f786850e387550fdab836ed7e6dc881de23001b"
	const hidden = "«" + hash + "»"
	check(t, Known(nil),
		"built from commit "+hash, `{"commitSha": "`+hash+`"}`, "Revision: "+hash, "GIT_SHA="+hash, "Commit hash ("+hash+")",
		"https://github.com/o/r/commit/"+hash,
		hidden, "Received: "+hidden, "commit\n"+hidden, "commit with "+hidden, "sha1="+hidden, "natasha "+hidden, "token for commit "+hidden,
		"https://commit:"+hidden+"@host/", "commit «"+hash+"00»", "commit «"+strings.ToUpper(hash)+"»",
	)
	check(t, Known([]string{hash}), "commit "+hidden)
}

func TestHeadersAreHiddenUnlessHarmless(t *testing.T) {
	check(t, typed(), "Call log:\n  - → POST http://h/a\n    - accept: */*\n    - token: «t»\n    - X-Auth: «a b»\n    - X-Shop: «s»\n"+
		"  - ← 401 Unauthorized\n    - content-type: text/plain\n    - set-cookie: «a=b»\n\nResponse text:\nerror: no")
}

func TestComparedSecretsStillDiffer(t *testing.T) {
	for text, want := range map[string]string{
		"Expected: \"/a?page=2&token=x\"\nReceived: \"/a?page=2&token=y\"": "Expected: \"/a?page=2&token=•••\"\nReceived: \"/a?page=2&token=••• (differs)\"",
		"Expected: \"/a?page=2&token=x\"\nReceived: \"/a?page=3&token=x\"": "Expected: \"/a?page=2&token=•••\"\nReceived: \"/a?page=3&token=•••\"",
		"-   \"token\": \"x\",\n+   \"token\": \"y\",":                     "-   \"token\": \"•••\",\n+   \"token\": \"••• (differs)\",",
	} {
		if got := Known(nil).Mask(text); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestSourceCodeShowsPasswordsBeforeTheyAreTyped(t *testing.T) {
	var c Collector
	c.FromSource(`const ADMIN_PW: string = process.env.ADMIN_PW ?? 'fallback1', labels = { password: 'Password', pin: 'left' };
		test('password', async ({ page }) => { await page.getByLabel('Name').fill('Annabel'); await page
			.getByLabel('Password').fill('swordfish'); await page.fill('#otp', '481923'); });`)
	if got := strings.Join(c.Learned().Secrets, " "); got != "481923 fallback1 swordfish" {
		t.Error(got)
	}
}

func TestATerminalKeepsItsColoursAndOtherTypedText(t *testing.T) {
	masked, _ := MaskTexts(TextsRequest{Secrets: []string{"hunter2"}, Texts: []string{"\x1b[31m\"hun\x1b[7mter2\x1b[27m\" - fill(\"Ann\")"}})
	if want := "\x1b[31m\"•••\x1b[7m\x1b[27m\" - fill(\"Ann\")"; masked.Texts[0] != want {
		t.Errorf("%q", masked.Texts[0])
	}
}

func TestADistinctiveValueIsHiddenAnywhere(t *testing.T) {
	check(t, secrets("hunter2", "ter2-and-more", "tester1", "two  spaces 1"),
		`x«hunter2»y`, `«hunter2hunter2»`, `«hunter2-and-more»!`, `DOMAIN\«tester1»`, `"«two spaces 1»"`,
	)
}

func TestCutAndSplitValuesAreHidden(t *testing.T) {
	long := strings.Repeat("0123456789é", 60) + "end"
	check(t, secrets("correct horse battery staple", "first line\nsecond line", long),
		`<a title="«correct horse b»…"/>`, `Received: "«0123456789é0»"`, `correct horse racing`,
		`Expected: "«correct horse battery stapl»!"`, `"correct answer"`,
		"- «first line»\n  same\n  «second line»", `"«first line\nsecond line»"`, `<p>«first line↵second line»</p>`,
		"["+"«"+long+"»]", "«"+long[:132]+"»…", "«"+long[:204]+"»…",
	)
}

func TestEverySpellingIsHidden(t *testing.T) {
	marshal := func(s string) string {
		quoted, _ := json.Marshal(s)
		return string(quoted[1 : len(quoted)-1])
	}
	spellings := map[string]func(string) string{
		"raw": func(s string) string { return s }, "JSON": marshal,
		"JSON twice": func(s string) string { return marshal(marshal(s)) },
		"ASCII":      func(s string) string { return strings.Trim(strconv.QuoteToASCII(s), `"`) },
		"query":      url.QueryEscape, "path": url.PathEscape, "HTML": html.EscapeString, "pattern": regexp.QuoteMeta,
		"JavaScript": strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`).Replace,
	}
	rapid.Check(t, func(t *rapid.T) {
		middle := rapid.StringOfN(rapid.RuneFrom([]rune("ant2é語 \"'\\\n\t%&+<>/.$(")), 0, 8, -1).Draw(t, "middle")
		secret := "QQ1" + middle + "ZZ2"
		for name, spell := range spellings {
			if got := secrets(secret).Mask("see " + spell(secret) + " here"); got != "see "+Placeholder+" here" {
				t.Fatalf("%s: %q", name, got)
			}
		}
	})
}

func TestURLsInTextLoseTheirSecrets(t *testing.T) {
	check(t, secrets(),
		`GET https://ann:«p@ss»@host:1/a?page=1&y=&z=«b=c1234»#key=«v» done`, `https://«token»@host/`, `https://host/@ann`,
		`"http://h/#top"`, `http://h/#/cart?code=«7»`, `http://h/?«c2VjcmV0c2VjcmV0MQ==»`, `goto('/a?pw=«it's»');`,
		`page.goto(/a?sig=«x»)`, `{\"u\":\"/a?token=«x»\"}`, `/a?keys[0]=«a1b2c3d4»`, `/a?next=«/b?t=x»`, `/a?q=red+shoes&from=2027-01-04&id=1234567`,
		`locator('#form[name=x]')`, `Really? a = b`, `/colou?r/`, `ann@example.com`, `locator('#pw')`, `/a?who=«ann%40shop.test»`,
		`http://ann:«pa/ss1»@host/a`, `http://host:80/@ann`, `http://[::1]/@ann`, `get('/a?key=«x»',{headers:{a:'b'}})`,
	)
	if got := URL("/a?token=two words&flag#a1b2c3d4"); got != "/a?token=•••&flag#•••" {
		t.Error(got)
	}
}

func TestAURLsSecretsAreSoughtElsewhere(t *testing.T) {
	var c Collector
	c.FromURL("https://ann:p%40ss1234@host/?page=2&tab=home&key=abcdef123456")
	check(t, c.Secrets(), `"2" home «p@ss1234» «abcdef123456»`)
}

func TestTypedTextIsKnownByItsPlace(t *testing.T) {
	check(t, secrets(),
		`  - fill("«a"b\»")`, `elementHandle.type("«x»")`, `await field.fill('«it\'s»', { timeout: 1 });`,
		"page.fill('#pw', `«x»`)", `page.fill('#pw', password)`, `refill('cup')`, `.pressSequentially("«cut»`,
		`- textbox "Name: first" [active]: «Ann»`, `- textbox: «Ann»`, `- textbox "Empty"`, `- heading "A": b`,
		"    - Authorization: «Basic YW5u»\r\n    - cookie: «a=b»\n    - accept: */*", `Received: "shown"`,
		`page.fill(field, '«x»')`, `field.fill('«x»', slow)`, `field.fill(process.env.PW ?? '«x»')`, `field.fill(text('key'))`,
		"> 3 |   await field.fill(\n    |  ^\n  4 |     '«x»',\n  5 |   );\n  6 |   say('y');", "type(\nthe 'end'",
		`page.fill(internal:label="Name"i)`, `type(() => field.fill('«x»'))`, "    - x-api-key: «k»\n    - X-Auth-Token: «t»",
		`+ - textbox "Pw": «x»`, `Received: "- textbox \"Pw\": «x»"`, `  - unexpected value "- heading \"A\"\n- textbox: «x»"`,
	)
}

func TestWhatAPageShowsIsHiddenOnceUnknownTextWasTyped(t *testing.T) {
	var c Collector
	c.TypedUnknown("#password")
	c.FromError("expect(locator).toHaveValue()\nLocator: locator('#pw')\nReceived string: \"learned1\"")
	check(t, c.Secrets(),
		"Expected string: \"Shop\"\nReceived string: \"«Hello x»\"\n  -   unexpected value \"«Hello x»\"",
		"expect(locator).toHaveValue()\nExpected string: \"«x»\"", `resolved to <input value="«x»" id="a"/>`, "Received: 3",
		"- Expected  - 1\n+ Received  + 1\n+ «x»", "log in with «learned1»",
		"  - locator resolved to <p id=\"a\">«Hello x»</p>", "Received: «\"one»\n«two»\"\nCall log:",
	)
}

func TestWithoutUserLeavesTheRestOfAURL(t *testing.T) {
	for _, url := range []string{"http://h/a?b", "http://ann@h/a?b", "http://ann:@h/a?b", "http://ann:p/w#d@h/a?b"} {
		if got := WithoutUser(url); got != "http://h/a?b" {
			t.Errorf("%s gives %s", url, got)
		}
	}
}

func FuzzMask(f *testing.F) {
	f.Add("s3cr\"et\\x", "- fill(\"s3cr\"et\\x\") http://a:b@c/?d=%41#e &#x41; \\ud83d\\ude00\n- textbox \"a\": b")
	f.Fuzz(func(t *testing.T, secret, text string) {
		var c Collector
		c.Typed("#password", secret)
		c.TypedUnknown("")
		c.FromSource(text)
		c.FromStepTitle(text)
		c.FromURL(text)
		c.FromError(text)
		masked := c.Secrets().Mask(text)
		if utf8.ValidString(secret) && utf8.ValidString(text) && !utf8.ValidString(masked) {
			t.Errorf("a character was split: %q", masked)
		}
		marked := "Q7" + secret + "Z7Q9"
		if masked := secrets(marked).Mask(text + marked + text); strings.Contains(masked, "Z7Q9") && !strings.Contains(text, "Z7Q9") && !strings.Contains(secret, "Z7Q9") {
			t.Errorf("%q is left in %q", marked, masked)
		}
	})
}

func TestAnErrorGivesAwayAURLsPassword(t *testing.T) {
	var found Collector
	found.FromError("connect ECONNREFUSED\nCall log:\n  - → GET http://me:plum%2Dotter@shop.test:8080/a\n" +
		"  - at http://shop.test:8080/@ann, http://shop.test:8080/node_modules/@scope/a.js:1:2 and ssh://deploy@shop.test")
	if got := strings.Join(found.Learned().Secrets, " "); got != "plum-otter" {
		t.Errorf("learned %q", got)
	}
}
