package folders

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"stepglass/core/image/verdict"
)

func lone(removed bool, name, fileHash, pixelHash string) File {
	file := File{Name: name, Actual: "b/" + name, Study: Study{FileHash: fileHash, PixelHash: pixelHash}}
	if removed {
		file.Expected, file.Actual = "a/"+name, ""
	}
	return file
}

func compared(t *testing.T, request Request) Comparison {
	t.Helper()
	comparison, err := Compare(request)
	if err != nil {
		t.Fatal(err)
	}
	return comparison
}

func TestPixelsAreAskedForOnlyWhereBytesLeaveARenameOpen(t *testing.T) {
	files := []File{lone(true, "old/a.png", "1", ""), lone(false, "new/a.png", "1", ""), lone(false, "b.png", "2", "")}
	if got := compared(t, Request{Files: files}).NeedsPixels; got != nil {
		t.Errorf("with nothing else removed, it needs %v", got)
	}
	files = append(files, lone(true, "c.png", "3", ""))
	if got := compared(t, Request{Files: files}).NeedsPixels; !reflect.DeepEqual(got, []int{3, 2}) {
		t.Errorf("it needs %v", got)
	}
}

func TestEveryFileIsListedOnceInWhateverOrderTheyCome(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var files []File
		pictures := map[string]int{}
		for i := range random.IntN(12) {
			name, picture := fmt.Sprintf("%d/%d.png", i/3, i%3), random.IntN(3)
			files = append(files, lone(random.IntN(2) == 0, name, fmt.Sprint(picture, random.IntN(2)), fmt.Sprint(picture)))
			pictures[name] = picture
		}
		first := compared(t, Request{Files: files})
		listed, unpaired := map[string]int{}, map[int]State{}
		for _, s := range first.Snapshots {
			listed[s.Name]++
			picture := pictures[s.Name]
			if s.State == Renamed {
				if listed[s.RenamedFrom]++; pictures[s.RenamedFrom] != picture {
					t.Fatalf("%s is not %s", s.Name, s.RenamedFrom)
				}
			} else if other, seen := unpaired[picture]; seen && other != s.State {
				t.Fatalf("a rename of %s was missed in %v", s.Name, files)
			} else {
				unpaired[picture] = s.State
			}
		}
		for name := range pictures {
			if listed[name] != 1 {
				t.Fatalf("%s is listed %d times", name, listed[name])
			}
		}
		random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
		if second := compared(t, Request{Files: files}); second.Digest != first.Digest {
			t.Fatalf("%s\nbecame\n%s", first.Digest, second.Digest)
		}
	}
}

func TestTheStepSummaryCountsTheFilesThatDoNotFit(t *testing.T) {
	var files []File
	for i := range 1000 {
		files = append(files, lone(false, fmt.Sprintf("shots/%04d.png", i), "1", ""))
	}
	const room = 2000
	markdown := compared(t, Request{Files: files, SummaryBytes: new(1<<20 - room)}).Markdown
	rest := fmt.Sprintf("and %d more", len(files)-strings.Count(markdown, "| added |"))
	if len(markdown) > room || !strings.Contains(markdown, "shots/0000.png") || !strings.Contains(markdown, rest) {
		t.Errorf("%d bytes:\n%s", len(markdown), markdown)
	}
}

func TestNothingIsCountedWhereEveryImageDiffers(t *testing.T) {
	differs := File{Name: "a.png", Expected: "x/a.png", Actual: "y/a.png", Study: Study{Change: &verdict.Change{}, Fails: true}}
	digest := compared(t, Request{Files: []File{differs}}).Digest
	if strings.Contains(digest, "unchanged") || !strings.Contains(digest, "a.png\n\n  1 snapshot differs") {
		t.Errorf("got %q", digest)
	}
}
