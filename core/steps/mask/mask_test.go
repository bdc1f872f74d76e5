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

func typed(values ...string) *Secrets {
	var c Collector
	for _, value := range values {
		c.Typed(value)
	}
	return c.Secrets()
}

// check takes text with each secret between « and ».
func check(t *testing.T, secrets *Secrets, marked ...string) {
	t.Helper()
	for _, text := range marked {
		want := regexp.MustCompile(`«[^»]*»`).ReplaceAllString(text, Placeholder)
		if got := secrets.Mask(strings.NewReplacer("«", "", "»", "").Replace(text)); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestAShortValueIsHiddenOnlyWhereItStandsAlone(t *testing.T) {
	check(t, typed("a", "e", "1", "to", "42", " ", ""),
		`locator resolved to <a href="/a/1">a link</a> after 1 try, waiting for 42ms`,
		`Received: "«a»"`, `getByText('«42»')`, `- combobox "Size": «42»`, `«to»`,
		"Expected: 1\nReceived: 42", `"a b" and "b a"`, "    at a (/e/1.js:1:42)",
	)
}

func TestAWordIsHiddenOnlyWhole(t *testing.T) {
	check(t, typed("test", "1234", "password", "秘密の言葉"),
		`getByTestId('latest') has «test».`, `code «1234», not 12345`, `«password» but passwords`,
		"    at run (/app/test/a.js:1234:5)\nin «test»", `これは«秘密の言葉»です`, `q%3D«test»%26`, `one\n«test»`,
	)
}

func TestADistinctiveValueIsHiddenAnywhere(t *testing.T) {
	check(t, typed("hunter2", "ter2-and-more", "tester1", "two  spaces 1"),
		`x«hunter2»y`, `«hunter2hunter2»`, `«hunter2-and-more»!`, `DOMAIN\«tester1»`, `"«two spaces 1»"`,
	)
}

func TestCutAndSplitValuesAreHidden(t *testing.T) {
	long := strings.Repeat("0123456789é", 60) + "end"
	check(t, typed("correct horse battery staple", "first line\nsecond line", long),
		`<input value="«correct horse b»…"/>`, `Received: "«correct horse»"`, `correct horse racing`,
		`Received: "«correc»"`, `Expected: "«correct horse battery stapl»!"`, `"correct answer"`,
		"- «first line»\n  same\n+ «second line»", `"«first line\nsecond line»"`, `<p>«first line↵second line»</p>`,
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
			if got := typed(secret).Mask("see " + spell(secret) + " here"); got != "see "+Placeholder+" here" {
				t.Fatalf("%s: %q", name, got)
			}
		}
	})
}

func TestURLsInTextLoseTheirSecrets(t *testing.T) {
	check(t, typed(),
		`GET https://ann:«p@ss»@host:1/a?x=«1»&y=&z=«b=c»#k=«v» done`, `https://«token»@host/`, `https://host/@ann`,
		`"http://h/#«key»"`, `http://h/#/cart?id=«7»`, `http://h/?«c2VjcmV0c2VjcmV0MQ==»`, `goto('/a?t=«it's»');`,
		`page.goto(/a?t=«x»)`, `{\"u\":\"/a?t=«x»\"}`, `/a?list[0]=«x»`, `/a?next=«/b?t=x»`,
		`locator('#form[name=x]')`, `Really? a = b`, `/colou?r/`, `ann@example.com`, `locator('#pw')`,
		`http://ann:«pa/ss1»@host/a`, `http://host:80/@ann`, `http://[::1]/@ann`, `get('/a?t=«x»',{headers:{a:'b'}})`,
	)
	if got := URL("/a?q=two words&«flag»#top"); got != "/a?q=•••&•••#•••" {
		t.Error(got)
	}
}

func TestAURLsSecretsAreSoughtElsewhere(t *testing.T) {
	var c Collector
	c.FromURL("https://ann:p%40ss1234@host/?page=2&tab=home&key=abcdef123456")
	check(t, c.Secrets(), `"2" home «p@ss1234» «abcdef123456»`)
}

func TestTypedTextIsKnownByItsPlace(t *testing.T) {
	check(t, typed(),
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
	c.TypedUnknown()
	c.FromError("toHaveValue\nReceived string: \"learned1\"")
	check(t, c.Secrets(),
		"Expected string: \"Shop\"\nReceived string: \"«Hello x»\"\n  -   unexpected value \"«Hello x»\"",
		"toHaveValue\nExpected string: \"«x»\"", `resolved to <input value="«x»" id="a"/>`, "Received: 3",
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
		c.Typed(secret)
		c.TypedUnknown()
		c.FromURL(text)
		c.FromError(text)
		masked := c.Secrets().Mask(text)
		if utf8.ValidString(secret) && utf8.ValidString(text) && !utf8.ValidString(masked) {
			t.Errorf("a character was split: %q", masked)
		}
	})
}
