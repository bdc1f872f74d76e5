package record

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mailru/easyjson/jwriter"

	"stepglass/core/abi/fault"
	"stepglass/core/steps/timeline"
)

func sample(t testing.TB, name string) []byte {
	data, err := os.ReadFile("../../../testdata/records/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func expectSameJSON(t *testing.T, stored []byte, write func(*jwriter.Writer)) {
	t.Helper()
	writer := jwriter.Writer{Flags: jwriter.NilSliceAsEmpty}
	write(&writer)
	var want, got any
	if json.Unmarshal(stored, &want) != nil || json.Unmarshal(writer.Buffer.BuildBytes(), &got) != nil {
		t.Fatal("not JSON")
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// The formats borrow types from other packages. Renaming a field there must fail here.
func TestStoredFilesOpenWhole(t *testing.T) {
	record, err := Read(sample(t, "version-2"))
	run, runErr := ReadRun(sample(t, "run-version-1"))
	if err != nil || runErr != nil {
		t.Fatal(err, runErr)
	}
	expectSameJSON(t, sample(t, "version-2"), record.MarshalEasyJSON)
	expectSameJSON(t, sample(t, "run-version-1"), run.MarshalEasyJSON)
}

func TestAVersion1RecordOpensWholeAndGainsACauseForEachChange(t *testing.T) {
	record, err := Read(sample(t, "version-1"))
	if err != nil {
		t.Fatal(err)
	}
	first, third := record.Snapshots[0].Causes, record.Snapshots[2].Causes
	if len(first) != 1 || first[0].Text != "2 regions changed" || record.Snapshots[1].Causes != nil || first[0].Key == third[0].Key {
		t.Errorf("got %+v and %+v", first, third)
	}
	record.Snapshots[0].Causes, record.Snapshots[2].Causes = nil, nil
	expectSameJSON(t, sample(t, "version-1"), record.MarshalEasyJSON)
}

func TestARecordCutAnywhereIsRefused(t *testing.T) {
	whole := sample(t, "version-1")
	for length := range len(whole) - 1 {
		if _, err := Read(whole[:length]); err == nil || fault.From(err).Code != fault.BadInput {
			t.Fatalf("at %d bytes: %v", length, err)
		}
	}
}

func TestReadNamesTheCause(t *testing.T) {
	for data, want := range map[string]string{
		`{"snapshots":7,"format":"stepglass-run-record","version":3}`: "is a version 3 record",
		`{"snapshots":7,"format":"stepglass-run-record","version":1}`: "damaged",
		`{"status":"failed"}`: "is not a stepglass run record",
		"\xff\xfe{\x00}\x00":  "not UTF-8",
	} {
		if _, err := Read([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", data, err)
		}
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
	f.Add(sample(f, "version-1"))
	f.Add(sample(f, "version-2"))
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
