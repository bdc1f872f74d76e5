package digest

import (
	"strings"
	"testing"
)

func TestCellKeepsTextAsText(t *testing.T) {
	got := cell("a|b\n<img> `c` [d](http://e) *f* @g &amp; \\")
	want := `a\|b &lt;img&gt; \` + "`c\\`" + ` \[d\](http:<!---->/<!---->/e) \*f\* <!---->@<!---->g &amp;amp; \\`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestACommandNamesOnlyFoldersThatAreNotTheDefault(t *testing.T) {
	for want, commands := range map[string]Commands{
		"sg accept":                                 {From: []string{"test-results", "test-results/firefox"}},
		"sg accept --from test-results/firefox":     {From: []string{"test-results/firefox"}},
		"sg accept --from test-results2":            {From: []string{"test-results2"}},
		"sg accept --from test-results --from ./-x": {From: []string{"test-results", "-x"}},
		`sg accept --from 'it'\''s here'`:           {From: []string{"it's here"}},
		"cd 'apps/my shop' && sg accept":            {Folder: "apps/my shop"},
	} {
		commands.Stepglass = "sg"
		if got := commands.Line("accept"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAMaskQuotesItsSelectors(t *testing.T) {
	if got, want := Mask("page.locator", []string{"#clock", `[title='a\b']`}), `mask: [page.locator('#clock'), page.locator('[title=\'a\\b\']')]`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestACommandInMarkdownIsNeverCut(t *testing.T) {
	folder := strings.Repeat("a", longestCell)
	if got := code("accept --from '|" + folder + "'"); got != `<code>accept --from '\|`+folder+"'</code>" {
		t.Errorf("got %s", got)
	}
}
