package timeline

import (
	"encoding/base64"
	"encoding/binary"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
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

func fixture(name string, start, end float64) step.Reported {
	return step.Reported{Title: "fixture: " + name, Category: "fixture", StartMs: start, DurationMs: end - start}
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
		"when the page opens":       {[]step.Reported{page}, []Video{{}}, "", []int64{300}},
		"no page creation":          {[]step.Reported{navigate}, []Video{{}}, "", []int64{0}},
		"align: test-start":         {[]step.Reported{page}, []Video{{}}, AlignTestStart, []int64{0}},
		"a date from another clock": {[]step.Reported{page}, []Video{video("", -90_000, 0)}, "", []int64{300}},
		"a page that painted late":  {[]step.Reported{page, navigate, closing}, []Video{video("", 200, 3990)}, "", []int64{950}},
		"a page that closed itself": {[]step.Reported{page, navigate, closing}, []Video{video("", 200, 2000)}, "", []int64{300}},
		"dates, in any order": {
			[]step.Reported{page, popup, closing}, []Video{video("", 3000, 0), video("", 2000, 0), video("", 200, 0)}, "", []int64{3130, 2100, 300},
		},
		"numbers, without dates": {
			[]step.Reported{page, api("page.waitForEvent", 1900, 2100), api("browserContext.newPage", 3000, 3200)},
			[]Video{video("video-2.webm", 0, 0), video("video.webm", 0, 0), video("video-1.webm", 0, 0)}, "", []int64{3200, 300, 2100},
		},
		"a busy machine's slow close": {[]step.Reported{page, navigate, api("Close context", 5000, 5300)}, []Video{video("", 200, 4500)}, "", []int64{300}},
		"a page from before the context fixture": {
			[]step.Reported{page, fixture("context", 400, 450), api("Create page", 500, 700)}, []Video{{}}, "", []int64{700},
		},
		"a page without video between two with": {
			[]step.Reported{fixture("page", 90, 310), page, api("Create page", 500, 700), api("page.waitForEvent", 2900, 3000), closing},
			[]Video{video("video.webm", 0, 4700), video("video-1.webm", 0, 2000)}, "", []int64{300, 3000},
		},
		"lengths, without names or a wait": {
			[]step.Reported{page}, []Video{video("a1.webm", 0, 1500), video("b2.webm", 0, 4000)}, "", []int64{2800, 300},
		},
	} {
		built, _, _ := Build(Request{Test: step.Test{StartTime: testStart, Steps: c.steps}, Videos: c.videos, Align: c.align})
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
	built, _, _ := Build(Request{
		Videos: []Video{{}}, Categories: &[]string{"test.step"},
		Test: step.Test{DurationMs: 1000, Steps: []step.Reported{
			{Title: "early", Category: "test.step", DurationMs: 500},
			api("Create page", 0, 100),
			{Title: "unfinished", Category: "test.step", StartMs: 600, DurationMs: -1},
			api(`Fill "hunter2"`, 600, 610),
			{Title: "with hunter2", Category: "test.step", Depth: 1, StartMs: 600, Error: &step.Error{Message: "\x1b[31mno\x1b[39m", Cause: &step.Error{Message: "why"}}},
		}},
	})
	want := []Step{
		{Title: "early", Category: "test.step", EndMs: 400, DurationMs: 400, TookMs: 500},
		{Title: "unfinished", Category: "test.step", StartMs: 500, EndMs: 900, DurationMs: 400},
		{Title: "with •••", Category: "test.step", StartMs: 500, EndMs: 500, Depth: 1, Error: "no\n[cause]: why"},
	}
	if diff := cmp.Diff(want, built[0].Steps); diff != "" {
		t.Error(diff)
	}
}

func TestStepsOutsideAVideoKeepTheirDuration(t *testing.T) {
	built, _, _ := Build(Request{Videos: []Video{video("", 200, 2000)}, Test: step.Test{StartTime: testStart, Steps: []step.Reported{
		api("Launch browser", 0, 90), api("Create page", 100, 300), api("Click", 400, 450), api("GET", 3000, 3020),
	}}})
	var got []string
	for _, s := range built[0].Steps {
		got = append(got, fmt.Sprint(s.Outside, "/", s.DurationMs, "/", s.TookMs))
	}
	if diff := cmp.Diff([]string{"before/0/90", "before/0/200", "/50/0", "after/20/0"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheVideoOfAFailure(t *testing.T) {
	failing := func(start, end float64) step.Reported {
		return step.Reported{Title: "Click", Category: "pw:api", StartMs: start, DurationMs: end - start, Error: &step.Error{Message: "no"}}
	}
	for name, c := range map[string]struct {
		steps       []step.Reported
		popupLength float64
		snippet     string
		want        string
	}{
		"in the popup":         {[]step.Reported{failing(3000, 4900)}, 2940, "  1 | page.x\n> 2 | await popup.click('page')", "popup 2800"},
		"in a page object":     {[]step.Reported{failing(3000, 4900)}, 2940, "> 2 | await this.page.click()", "popup 2800"},
		"back on the page":     {[]step.Reported{failing(3000, 4900)}, 2940, "\x1b[31m>\x1b[39m 2 | await expect(page).toHaveTitle('a')", "page 4600"},
		"before the popup":     {[]step.Reported{failing(500, 600)}, 2940, "", "page 300"},
		"after it closed":      {[]step.Reported{failing(3000, 4900)}, 1200, "", "page 4600"},
		"just after its close": {[]step.Reported{api("Close page", 4500, 4550), failing(4600, 4900)}, 3300, "", "page 4600"},
		"an error of no step":  {[]step.Reported{{Title: "After Hooks", Category: "hook", StartMs: 4950}}, 2940, "", "popup 2850"},
	} {
		steps := slices.Concat([]step.Reported{api("Create page", 100, 300), api(`Wait for event "popup"`, 1900, 2100)}, c.steps)
		built, _, _ := Build(Request{
			Videos: []Video{video("", 2000, c.popupLength), video("", 200, 6000)},
			Test: step.Test{
				StartTime: testStart, Steps: append(steps, api("Close context", 5000, 5100)), Errors: []step.Error{{Message: "no", Snippet: c.snippet}},
			},
		})
		var got string
		for i, page := range []string{"popup", "page"} {
			if at := built[i].FailureMs; at != nil {
				got += fmt.Sprint(page, " ", *at)
			}
		}
		if got != c.want {
			t.Errorf("%s: %s", name, got)
		}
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
		built, _, _ := Build(Request{Test: test, Videos: []Video{{}, video("", 0, ms.Draw(t, "length"))}})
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
	built, _, _ := Build(Request{Videos: []Video{{}}, Test: step.Test{Steps: []step.Reported{{Title: long, Error: &step.Error{Message: long}}}}})
	if s := built[0].Steps[0]; len([]rune(s.Title)) != longestTitle || len([]rune(s.Error)) != LongestError {
		t.Error("not cut at the limits")
	}
	for _, request := range []Request{
		{Videos: make([]Video, mostVideos+1)},
		{Videos: make([]Video, mostVideos), Test: step.Test{Steps: make([]step.Reported, mostSteps/mostVideos+1)}},
	} {
		if _, _, err := Build(request); err == nil || fault.From(err).Code != fault.TooLarge {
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
