package diffdeck

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepglass/core/steps/step"
	"stepglass/core/steps/timeline"
)

// fields reads a form back with the standard library.
func fields(t *testing.T, sidecar []byte, fresh bool) (map[string]string, error) {
	const boundary = "b0undary0f0urs"
	_, parts, err := WrapVideo(FormRequest{FileName: "v.MP4", Boundary: boundary, Fresh: fresh}, [][]byte{sidecar})
	if err != nil {
		return nil, err
	}
	found := map[string]string{}
	for reader := multipart.NewReader(bytes.NewReader(bytes.Join(parts, []byte("frames"))), boundary); ; {
		part, err := reader.NextPart()
		if err == io.EOF {
			return found, nil
		} else if err != nil {
			t.Fatal(err)
		}
		content, _ := io.ReadAll(part)
		found[part.FormName()] = string(content)
	}
}

func TestAFreshSidecarGivesTheSameFormAsAStoredOne(t *testing.T) {
	const title = "odd " + metadataKey + " é\n"
	_, sidecars, _ := Sidecars(SidecarsRequest{
		Title: title, TestID: "id", Status: "passed", Commit: "abc", Version: "1.2.3", Token: "tok_12345678",
		Timeline: timeline.Request{Videos: []timeline.Video{{}}, Test: step.Test{
			DurationMs: 1.5, Steps: []step.Reported{{Title: "use tok_12345678", Category: "test.step", DurationMs: 1}},
		}},
	}, nil)
	want := map[string]string{
		"video": "frames", "videoType": "video/mp4", "testTitle": title, "testId": "id", "status": "passed",
		"durationMs": "2", "retries": "0", "commitSha": "abc",
		"metadata": `{"schemaVersion":1,"reporter":"stepglass","reporterVersion":"1.2.3","recordingStartTime":"1970-01-01T00:00:00.000Z",` +
			`"testDurationMs":2,"steps":[{"title":"use •••","category":"test.step","startMs":0,"endMs":1,"durationMs":1,"depth":0}]}`,
	}
	for _, fresh := range []bool{true, false} {
		got, err := fields(t, sidecars[0], fresh)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(err, diff)
		}
	}
}

func TestUnknownKeysAreSentOn(t *testing.T) {
	const metadata = `{"extra":[1.50,null,true,{}],"steps":[{"title":"Fill \"x\"","category":"pw:api","more":1}]}`
	got, err := fields(t, []byte(`{"metadata":`+metadata+`,"branch":null,"durationMs":12.5,"test":"t"}`), false)
	if got["metadata"] != strings.Replace(metadata, `\"x`, `\"•••`, 1) || got["durationMs"] != "13" || len(got) != 5 {
		t.Error(got, err)
	}
}

func TestABrokenSidecarIsToldWhy(t *testing.T) {
	for sidecar, want := range map[string]string{
		" \n":                        "is empty",
		"{\n\"test\": \"t\",\n}":     "not valid JSON, at line 3",
		`{"test":"t"} {}`:            "not valid JSON",
		`{"test":01}`:                "not valid JSON",
		strings.Repeat("[", 1e6):     "not valid JSON",
		"{\"test\":\"caf\xe9\"}":     "not UTF-8",
		`[]`:                         `has no "test"`,
		`{"test":"t"}`:               `has no "metadata"`,
		`{"test":"t","metadata":""}`: `"metadata" must be an object, not a string`,
		`{"test":"t","metadata":{}}`: `has no "metadata.steps"`,
		`{"test":"t","metadata":{"steps":[]},"retries":"1"}`: `"retries" must be a number, not a string`,
	} {
		if _, err := fields(t, []byte(sidecar), false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v", sidecar, err)
		}
	}
}

func FuzzSidecar(f *testing.F) {
	for _, name := range []string{"stepglass-0.1.0", "diffdeck-reporter-1.0.1"} {
		sample, err := os.ReadFile("../../../testdata/sidecars/" + name + ".json")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(sample)
	}
	f.Add([]byte(`{"test":"t","metadata":{"steps":[-1.5e3,true,null,"\u00e9"]}}`))
	f.Fuzz(func(t *testing.T, sidecar []byte) {
		got, err := fields(t, sidecar, false)
		if err == nil && !json.Valid([]byte(got["metadata"])) {
			t.Errorf("it would send %s", got["metadata"])
		}
	})
}

func TestTheSummaryStaysShort(t *testing.T) {
	tally := Tally{Done: 1, Saved: 2, Unconfirmed: 1, Taken: 2, Skipped: 3, Program: "stepglass", Folders: []string{"my videos"}}
	for i := range 24 {
		tally.Problems = append(tally.Problems, Problem{Subject: "a\ntest", Message: "fault " + strconv.Itoa(i/2)})
	}
	got, _ := Summarize(tally)
	want := []string{
		`DiffDeck: fault 9 ("a test" and 1 more)`, "DiffDeck: and 2 other problems",
		"DiffDeck: 1 uploaded, 2 saved for later, 3 skipped", "  To send what was saved: stepglass upload 'my videos'",
		"  Possibly delivered, so sent again only on request: 1 saved video",
		"  If DiffDeck does not show them: stepglass upload 'my videos' --resend",
		"  Taken by another stepglass process: 2 videos",
	}
	if diff := cmp.Diff(want, append(got.Warnings[9:], got.Closing...)); diff != "" {
		t.Error(diff)
	}
}
