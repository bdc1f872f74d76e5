package record

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mailru/easyjson/jwriter"

	"stepglass/core/abi/fault"
	"stepglass/core/snapshot"
	"stepglass/core/steps/timeline"
)

func sample(t testing.TB) []byte {
	data, err := os.ReadFile("../../../testdata/records/version-1.json")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The record borrows types from other packages. Renaming a field there must fail here.
func TestAStoredRecordOpensWhole(t *testing.T) {
	record, err := Read(sample(t))
	if err != nil {
		t.Fatal(err)
	}
	writer := jwriter.Writer{Flags: jwriter.NilSliceAsEmpty}
	record.MarshalEasyJSON(&writer)
	var want, got any
	if json.Unmarshal(sample(t), &want) != nil || json.Unmarshal(writer.Buffer.BuildBytes(), &got) != nil {
		t.Fatal("not JSON")
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestARecordCutAnywhereIsRefused(t *testing.T) {
	whole := sample(t)
	for length := range len(whole) - 1 {
		if _, err := Read(whole[:length]); err == nil || fault.From(err).Code != fault.BadInput {
			t.Fatalf("at %d bytes: %v", length, err)
		}
	}
}

func TestReadNamesTheCause(t *testing.T) {
	for data, want := range map[string]string{
		`{"snapshots":7,"format":"stepglass-run-record","version":2}`: "is a version 2 record",
		`{"snapshots":7,"format":"stepglass-run-record","version":1}`: "damaged",
		`{"status":"failed"}`: "is not a stepglass run record",
		"\xff\xfe{\x00}\x00":  "not UTF-8",
	} {
		if _, err := Read([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", data, err)
		}
	}
}

func TestIsBaselinePath(t *testing.T) {
	for file, want := range map[string]bool{
		"a.spec.ts-snapshots/é #1..x.PNG": true, `back\slash.webp`: true, ".storybook/a.jpeg": true,
		"": false, "a.js": false, "a.png/b": false, "/a.png": false, "a/../../a.png": false, `a\..\..\a.png`: false,
		`C:\a.png`: false, "c:a.png": false, `\\host\share\a.png`: false, "a.js\x00.png": false, "x/.GIT/a.png": false,
	} {
		if IsBaselinePath(file) != want {
			t.Errorf("%q should give %v", file, want)
		}
	}
}

func TestACaptureThatCannotBeComparedIsNotVouchedFor(t *testing.T) {
	attempt := func(name string) snapshot.Attempt {
		files := &snapshot.Files{Actual: name, ActualSHA256: name}
		return snapshot.Attempt{Outcome: snapshot.Failed, Snapshots: []snapshot.Snapshot{{Name: "a.png", State: snapshot.Differs, Files: files}}}
	}
	built, err := Build(BuildRequest{Attempts: []snapshot.Attempt{attempt("1"), attempt("2")}, Images: []string{"1", "2"}}, [][]byte{nil, nil})
	if err != nil || built.Record.Snapshots[0].State != Varied {
		t.Errorf("got %+v, %v", built, err)
	}
}

func TestFailedStep(t *testing.T) {
	steps := []timeline.Step{
		{Error: "caught"}, {Error: "second try\nTimeout"}, {Depth: 1, Error: "first try"}, {Depth: 1, Error: "second try"}, {Error: "closed"}, {},
	}
	for message, want := range map[string]int{"second try\nTimeout": 3, "Test timeout of 30000ms exceeded.": 4, "thrown by the test": -1} {
		got := -1
		if found := failedStep(steps, []string{message}); found != nil {
			got = *found
		}
		if got != want {
			t.Errorf("%q: got step %d, want %d", message, got, want)
		}
	}
}

func FuzzReadKeepsPathsInside(f *testing.F) {
	f.Add(sample(f))
	f.Add([]byte(`{"format":"stepglass-run-record","version":1,"snapshots":[{"actual":"a/\u002e./../b"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		record, _ := Read(data)
		for _, s := range record.Snapshots {
			if strings.HasPrefix(s.Actual, "/") || strings.Contains("/"+s.Actual+"/", "/../") {
				t.Errorf("kept %q", s.Actual)
			}
		}
	})
}
