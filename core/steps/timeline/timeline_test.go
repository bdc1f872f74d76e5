package timeline

import (
	"encoding/base64"
	"encoding/binary"
	"flag"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"stepglass/core/abi/fault"
	"stepglass/core/steps/step"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

const testStart = 1_800_000_000_000

func api(title string, start, end float64) step.Reported {
	return step.Reported{Title: title, Category: "pw:api", StartMs: start, DurationMs: end - start}
}

// video makes a WebM's head. It has no date if created is 0.
func video(name string, created int64, durationMs float64) Video {
	head := []byte("\x1a\x45\xdf\xa3\x80\x18\x53\x80\x67\xff\x15\x49\xa9\x66\xff\x44\x89\x88")
	head = binary.BigEndian.AppendUint64(head, math.Float64bits(durationMs))
	if created != 0 {
		head = binary.BigEndian.AppendUint64(append(head, 0x44, 0x61, 0x88), uint64((testStart+created-matroskaEpoch)*1e6))
	}
	return Video{FileName: name, Head: base64.StdEncoding.EncodeToString(head)}
}

func TestTimeZero(t *testing.T) {
	page, navigate, closing := api("Create page", 100, 300), api("Navigate", 1000, 1100), api("Close context", 5000, 5100)
	popup := api(`Wait for event "popup"`, 1900, 2100)
	for name, c := range map[string]struct {
		steps  []step.Reported
		videos []Video
		align  Align
		want   []int64
	}{
		"a frame after the page opens": {[]step.Reported{page}, []Video{{}}, "", []int64{340}},
		"no page creation":             {[]step.Reported{navigate}, []Video{{}}, "", []int64{0}},
		"align: test-start":            {[]step.Reported{page}, []Video{{}}, AlignTestStart, []int64{0}},
		"a date from another clock":    {[]step.Reported{page}, []Video{video("", -90_000, 0)}, "", []int64{340}},
		"a page that painted late":     {[]step.Reported{page, navigate, closing}, []Video{video("", 200, 3990)}, "", []int64{1050}},
		"a page that closed itself":    {[]step.Reported{page, navigate, closing}, []Video{video("", 200, 2000)}, "", []int64{340}},
		"dates, in any order": {
			[]step.Reported{page, popup, closing}, []Video{video("", 3000, 0), video("", 2000, 0), video("", 200, 0)}, "", []int64{3130, 2140, 340},
		},
		"numbers, without dates": {
			[]step.Reported{page, api("page.waitForEvent", 1900, 2100), api("browserContext.newPage", 3000, 3200)},
			[]Video{video("video-2.webm", 0, 0), video("video.webm", 0, 0), video("video-1.webm", 0, 0)}, "", []int64{3240, 340, 2140},
		},
		"lengths, without names or a wait": {
			[]step.Reported{page}, []Video{video("a1.webm", 0, 1500), video("b2.webm", 0, 4000)}, "", []int64{2840, 340},
		},
	} {
		built, _ := Build(Request{Test: step.Test{StartTime: testStart, Steps: c.steps}, Videos: c.videos, Align: c.align})
		var got []int64
		for _, timeline := range built {
			zero, _ := time.Parse(time.RFC3339, timeline.StartTime)
			got = append(got, zero.UnixMilli()-testStart)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestStepsAreClampedFilteredAndEnded(t *testing.T) {
	built, _ := Build(Request{
		Videos: []Video{{}}, Categories: &[]string{"test.step"},
		Test: step.Test{DurationMs: 1000, Steps: []step.Reported{
			{Title: "early", Category: "test.step", DurationMs: 500},
			api("Create page", 0, 60),
			{Title: "unfinished", Category: "test.step", StartMs: 600, DurationMs: -1},
			api(`Fill "hunter2"`, 600, 610),
			{Title: "with hunter2", Category: "test.step", Depth: 1, StartMs: 600, Error: &step.Error{Message: "\x1b[31mno\x1b[39m"}},
		}},
	})
	want := []Step{
		{Title: "early", Category: "test.step", EndMs: 400, DurationMs: 400},
		{Title: "unfinished", Category: "test.step", StartMs: 500, EndMs: 900, DurationMs: 400},
		{Title: "with •••", Category: "test.step", StartMs: 500, EndMs: 500, Depth: 1, Error: "no"},
	}
	if diff := cmp.Diff(want, built[0].Steps); diff != "" {
		t.Error(diff)
	}
}

func TestAnyTimesGiveAnOrderedTimeline(t *testing.T) {
	ms := rapid.OneOf(rapid.Float64Range(-50, 200), rapid.SampledFrom([]float64{-1, 0, 7, math.NaN(), math.Inf(1), math.Inf(-1), 1e300}))
	rapid.Check(t, func(t *rapid.T) {
		test := step.Test{StartTime: ms.Draw(t, "start"), DurationMs: ms.Draw(t, "duration")}
		for i := range rapid.IntRange(0, 30).Draw(t, "steps") {
			test.Steps = append(test.Steps, step.Reported{
				Title: rapid.SampledFrom([]string{"Create page", "Click", "Close page"}).Draw(t, "title"), Category: "pw:api", Location: strconv.Itoa(i),
				Depth: rapid.IntRange(-1, 4).Draw(t, "depth"), StartMs: ms.Draw(t, "at"), DurationMs: ms.Draw(t, "for"),
			})
		}
		built, _ := Build(Request{Test: test, Videos: []Video{{}, video("", 0, ms.Draw(t, "length"))}})
		parsed, _ := step.Read(test, true)
		for _, timeline := range built {
			seen, last := map[int]bool{-1: true}, int64(0)
			for _, s := range timeline.Steps {
				i, _ := strconv.Atoi(s.Location)
				if s.StartMs < last || s.EndMs < s.StartMs || s.DurationMs != s.EndMs-s.StartMs || s.Depth < 0 || !seen[parsed[i].Parent] {
					t.Fatalf("%+v is out of place", s)
				}
				seen[i], last = true, s.StartMs
			}
			if len(seen) != len(test.Steps)+1 {
				t.Fatal("a step is lost")
			}
		}
	})
}

func TestLongTextIsCutAndTooMuchRefused(t *testing.T) {
	long := strings.Repeat("é", 30_000)
	built, _ := Build(Request{Videos: []Video{{}}, Test: step.Test{Steps: []step.Reported{{Title: long, Error: &step.Error{Message: long}}}}})
	if s := built[0].Steps[0]; len([]rune(s.Title)) != longestTitle || len([]rune(s.Error)) != longestError {
		t.Error("not cut at the limits")
	}
	for _, request := range []Request{
		{Videos: make([]Video, mostVideos+1)},
		{Videos: make([]Video, mostVideos), Test: step.Test{Steps: make([]step.Reported, mostSteps/mostVideos+1)}},
	} {
		if _, err := Build(request); err == nil || fault.From(err).Code != fault.TooLarge {
			t.Error(err)
		}
	}
}

func realHead(t testing.TB) []byte {
	head, err := os.ReadFile("../../../testdata/steps/video-head.webm")
	if err != nil {
		t.Fatal(err)
	}
	return head
}

func TestARealHeaderReadsAsInFFprobe(t *testing.T) {
	want := header{time.Date(2027, 1, 2, 17, 49, 48, 202e6, time.UTC).UnixMilli(), 1400}
	if got := readHeader(base64.StdEncoding.EncodeToString(realHead(t))); got != want {
		t.Error(got)
	}
}

func FuzzHeader(f *testing.F) {
	f.Add(realHead(f))
	f.Fuzz(func(t *testing.T, head []byte) {
		if got := readHeader(base64.StdEncoding.EncodeToString(head)); got.durationMs < 0 {
			t.Error(got)
		}
	})
}
