package pattern

import (
	"testing"

	"stepglass/core/snapshot/observe"
)

func TestWhichFilesAPatternCanMean(t *testing.T) {
	const usual = "e2e/{testFileDir}/{testFileName}-snapshots/{arg}{-projectName}{-snapshotSuffix}{ext}"
	chrome, unnamed := &observe.Project{Name: "Mobile (Chrome)", TestDir: "e2e"}, &observe.Project{TestDir: "e2e"}
	for _, c := range []struct {
		pattern string
		place   Place
		file    string
		want    bool
	}{
		{usual, Place{Project: chrome, Platform: "linux", SpecFile: ""}, "e2e/a.spec.ts-snapshots/x-Mobile-Chrome--linux.png", true},
		{usual, Place{Project: chrome, Platform: "linux", SpecFile: ""}, "e2e/deep/a.spec.ts-snapshots/dir/x-Mobile-Chrome--linux.webp", true},
		{usual, Place{Project: chrome, Platform: "linux", SpecFile: ""}, "e2e/a.spec.ts-snapshots/x-Mobile-Chrome--darwin.png", false},
		{usual, Place{Project: unnamed, Platform: "linux", SpecFile: "e2e/a.spec.ts"}, "e2e/a.spec.ts-snapshots/x-linux.png", true},
		{usual, Place{Project: unnamed, Platform: "linux", SpecFile: "e2e/a.spec.ts"}, "e2e/b.spec.ts-snapshots/x-linux.png", false},
		{usual, Place{Project: unnamed, Platform: "linux", SpecFile: ""}, "e2e/fixtures/logo-linux.png", false},
		{"../shots{/projectName}/{testFilePath}/{arg}{ext}", Place{Project: unnamed, Platform: "", SpecFile: "e2e/d/a.ts"}, "../shots/d/a.ts/x.png", true},
		{"{testFileDir}/{testFileName}-snapshots/{arg}{ext}", Place{Project: &observe.Project{TestDir: "."}, SpecFile: "a.ts"}, "a.ts-snapshots/x.png", true},
		{"{odd}/{arg}{ext}{", Place{Project: unnamed, Platform: "", SpecFile: ""}, "{odd}/x.png{", true},
	} {
		if glob := Expand(c.pattern, c.place); glob.Matches(c.file) != c.want {
			t.Errorf("%q against %s should give %v", glob, c.file, c.want)
		}
	}
}
