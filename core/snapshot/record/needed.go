package record

import (
	"strings"

	"stepglass/core/render/text"
	"stepglass/core/snapshot"
	"stepglass/core/steps/step"
)

// Playwright shortens a long title in a path, but keeps at least this much of its start.
const keptTitleBytes = 30

// needed is the baselines that passing assertions rely on. Playwright tells only their names, in the steps' titles.
type needed struct {
	byThisTest, byOthers map[string]bool
	title                string
}

func neededBaselines(request BuildRequest) needed {
	title := text.Alphanumeric(strings.Join(request.Test.Titles, ""))
	n := needed{byOthers: namesIn(request.PassedNearby), title: title[:min(len(title), keptTitleBytes)]}
	if last := len(request.Attempts) - 1; last >= 0 {
		n.byThisTest = namesIn(request.Attempts[last].PassedAssertions)
	}
	return n
}

func namesIn(titles []string) map[string]bool {
	names := map[string]bool{}
	for _, title := range titles {
		if name := step.SnapshotName(title); name != "" && !strings.Contains(title, "not toHaveScreenshot(") {
			names[name] = true
		}
	}
	return names
}

func (n needed) include(s *snapshot.Snapshot) bool {
	name := step.SnapshotName(s.Assertion)
	// With {testName} in the template, each test has a baseline of its own under one name.
	return n.byThisTest[name] || n.byOthers[name] && !strings.Contains(text.Alphanumeric(filesOf(s).Baseline), n.title)
}
