package kronikol

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/mailru/easyjson/jlexer"

	"stepglass/core/steps/step"
)

func linesOf[Record any](t *testing.T, ndjson []byte) (records []Record) {
	for line := range strings.Lines(string(ndjson)) {
		var record Record
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		records = append(records, record)
	}
	return records
}

func record(t *testing.T, attempt Attempt) ([]event, []interaction, []File) {
	attempt.TestID = "id"
	files, outputs, err := Records(attempt, nil)
	if err != nil {
		t.Fatal(err)
	}
	return linesOf[event](t, outputs[0]), linesOf[interaction](t, outputs[1]), files.Files
}

// tree reads lines of "category title", indented by one tab a level. Every step begins at the same moment.
func tree(lines ...string) (test step.Test) {
	for _, line := range lines {
		category, title, _ := strings.Cut(strings.TrimLeft(line, "\t"), " ")
		test.Steps = append(test.Steps, step.Reported{Category: category, Title: title, Depth: strings.Count(line, "\t")})
	}
	return test
}

func drawn(events []event, actions []interaction) (lines []string) {
	for _, e := range events {
		switch e.Event {
		case "step":
			lines = append(lines, fmt.Sprintf("%s%d %v %s|%s", e.Timestamp, *e.Level, e.Background, e.Keyword, e.Text))
		case "assertion":
			lines = append(lines, e.Timestamp+e.Text)
		}
	}
	for _, action := range actions {
		lines = append(lines, action.Timestamp+action.Method)
	}
	slices.Sort(lines)
	for i := range lines {
		_, lines[i], _ = strings.Cut(lines[i], "Z")
	}
	return lines
}

func TestWhatIsDrawnAndInWhichOrder(t *testing.T) {
	events, actions, _ := record(t, Attempt{Test: tree(
		"hook Before Hooks",
		"\thook beforeAll hook", "\t\tpw:api Reload",
		"\tfixture Fixture \"user\"", "\t\ttest.step Given a fixture's step", "\t\t\tpw:api Go back",
		"\thook beforeEach hook", "\t\ttest.step tidy up", "\t\texpect Expect \"toBe\"",
		"\thook Background", "\t\ttest.step Given a shop", "\t\t\ttest.step stock it",
		"test.step Whenever", "\tpw:api Click", "\tpw:api Evaluate",
		"expect Expect \"toPass\"", "\ttest.step try", "\t\tpw:api Hover", "\texpect Expect \"toEqual\"",
		"hook After Hooks", "\thook afterEach hook", "\t\ttest.step And leave",
	)})
	want := []string{"Go back", "0 true Given|a shop", "1 true |stock it", "0 false |Whenever", "Click", "Expect to pass", "Hover"}
	if diff := cmp.Diff(want, drawn(events, actions)); diff != "" {
		t.Error(diff)
	}
}

func TestAnActionLastsUntilTheNextOrTheEnd(t *testing.T) {
	test := tree("pw:api Click", "pw:api Hover", "test.step late")
	test.StartTime, test.DurationMs = float64(time.Date(2026, 1, 2, 3, 4, 5, 990e6, time.UTC).UnixMilli()), 50
	test.Steps[0].StartMs, test.Steps[1].StartMs, test.Steps[2].StartMs, test.Steps[2].DurationMs = 5, 25, 60, 40
	_, actions, _ := record(t, Attempt{Test: test})
	got := fmt.Sprintln(actions[0].Timestamp, actions[0].DurationMs, actions[1].Timestamp, actions[1].DurationMs)
	if want := "2026-01-02T03:04:05.995000Z 20 2026-01-02T03:04:06.015000Z 75\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAttachmentsCountRowsAsKronikolDoes(t *testing.T) {
	test := tree(
		"hook Before Hooks", "\thook Background", "\t\ttest.step Given a shop",
		"expect Expect \"toBe\"",
		"test.step first", "\ttest.step inner",
		"expect Expect \"toHaveScreenshot\"",
		"test.step second",
		"test.attach Attach",
	)
	var attachments []Attachment
	for i := range test.Steps[2:] {
		test.Steps[i+2].Attachments, attachments = []int{i}, append(attachments, Attachment{Name: "a"})
	}
	events, _, _ := record(t, Attempt{Test: test, Attachments: attachments})
	var rows []*int
	for _, e := range events {
		if e.Event == "attachment" {
			rows = append(rows, e.Step)
		}
	}
	if diff := cmp.Diff([]*int{nil, new(0), new(1), new(1), new(1), new(2), nil}, rows); diff != "" {
		t.Error(diff)
	}
}

func TestFilesGetSafeNamesAndAnUnreadErrorContextNone(t *testing.T) {
	_, _, files := record(t, Attempt{FilePrefix: "out/7-", Attachments: []Attachment{
		{Name: "../é:x", ContentType: "text/plain; charset=utf-8"},
		{Name: "video", Path: `C:\my.tests\video.webm`},
		{Name: "home-diff.png", Path: "/my.tests/abc", ContentType: "image/png"},
		{Name: strings.Repeat("n", 300) + ".har"},
		{Name: "error-context", Path: "/error-context.md"},
		{Name: "Kronikol-Test-Id"},
	}})
	want := []File{
		{0, "out/7-0-..---x.txt", nil},
		{1, "out/7-1-video.webm", nil},
		{2, "out/7-2-home-diff.png", nil},
		{3, "out/7-3-" + strings.Repeat("n", 80) + ".har", nil},
	}
	if diff := cmp.Diff(want, files); diff != "" {
		t.Error(diff)
	}
}

func TestPageURLsAreAbsoluteAndHoldNoSecret(t *testing.T) {
	for _, c := range []struct{ base, url, want string }{
		{"", "https://ann:pw@shop.test:8/a?key=1", "https://shop.test:8/a"},
		{"https://ann:pw@shop.test/app/", "cart", "https://shop.test/app/cart"},
		{"https://shop.test/app/", "/cart", "https://shop.test/cart"},
		{"", "https://ann:p/w@shop.test/a", "https://shop.test/a"},
		{"", "/cart", "http://unknown/cart"},
		{"https://shop.test", "data:text/html,hi", "http://unknown/"},
		{"", "http://not a host/", "http://unknown/"},
	} {
		_, actions, _ := record(t, Attempt{BaseURL: c.base, Test: tree("pw:api page.goto(" + c.url + ")")})
		if actions[0].URI != c.want {
			t.Errorf("%s on %s: got %s, want %s", c.url, c.base, actions[0].URI, c.want)
		}
	}
}

func TestAttachmentNamesAreMaskedAndTheOriginNoteIsLeftOut(t *testing.T) {
	attachments := []Attachment{{Name: "typed hunter2", ContentType: "text/plain"}, {Name: "_stepglass-origin"}}
	events, _, files := record(t, Attempt{Test: tree(`pw:api Fill "hunter2" locator('#pw')`), Attachments: attachments})
	if len(files) != 1 || files[0].Path != "0-typed----.txt" || events[1].Name != "typed •••" {
		t.Error(events, files)
	}
}

func TestCapturedRunsOfEveryVersionLeakNothing(t *testing.T) {
	for _, version := range []string{"1.30.0", "1.45.3", "1.52.0", "1.57.0", "1.62.1", "1.66.1"} {
		data, err := os.ReadFile("../../../testdata/steps/" + version + ".json")
		var tests map[string]step.Test
		if err != nil || json.Unmarshal(data, &tests) != nil {
			t.Fatal(version, err)
		}
		for title, test := range tests {
			events, actions, _ := record(t, Attempt{Test: test, Status: Failed, ExpectedStatus: Passed})
			if all := fmt.Sprint(events, actions); strings.Contains(all, "hunter") || strings.Contains(all, "s3cr") {
				t.Errorf("%s, %s: %s", version, title, all)
			}
			for _, want := range []string{"Open /pricing/overview", `Click "Go"`, `Check "Agree"`, `Hover "Inner" in "iframe"`} {
				if lines := drawn(events, actions); title == "actions" && !slices.Contains(lines, want) {
					t.Errorf("%s: no %s in %q", version, want, lines)
				}
			}
		}
	}
}

func FuzzAnyAttemptGivesWholeLinesInOrder(f *testing.F) {
	seed, err := os.ReadFile("../../../testdata/vectors/kronikolRecords/failed-retry.request.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Add([]byte(`{"test":{"startTime":1e308,"steps":[{"category":"test.step","startMs":1e308,"durationMs":1e308},{"category":"test.step","startMs":-1e308,"durationMs":-1}]}}`))
	f.Fuzz(func(t *testing.T, request []byte) {
		var attempt Attempt
		lexer := jlexer.Lexer{Data: request}
		if attempt.UnmarshalEasyJSON(&lexer); lexer.Error() != nil {
			return
		}
		events, _, _ := record(t, attempt)
		for i := 1; i < len(events); i++ {
			if events[i].Timestamp <= events[i-1].Timestamp {
				t.Errorf("%s is not after %s", events[i].Timestamp, events[i-1].Timestamp)
			}
		}
	})
}
