package step

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mailru/easyjson/jlexer"
)

var versions = []string{"1.30.0", "1.45.3", "1.52.0", "1.57.0", "1.62.1", "1.66.1"}

// captured gives one test of testdata/steps/capture.spec.js, as that Playwright reported it.
func captured(t testing.TB, version, title string) (test Test) {
	data, err := os.ReadFile("../../../testdata/steps/" + version + ".json")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(data), "\n \""+title+"\": ")
	object, _, _ := strings.Cut(rest, "\n }")
	lexer := jlexer.Lexer{Data: []byte(object + "}")}
	if test.UnmarshalEasyJSON(&lexer); lexer.Error() != nil {
		t.Fatal(lexer.Error())
	}
	return test
}

func TestEveryVersionGivesTheSameUserActions(t *testing.T) {
	want := []Verb{
		Navigate, Fill, Fill, Type, Insert, Type, Fill, Press, Press, Click, DoubleClick, Hover, Check, Uncheck,
		Select, Drag, Clear, Focus, Click, Click, Navigate, Reload, GoBack,
	}
	for _, version := range versions {
		steps, _ := Read(captured(t, version, "actions"), false)
		var got []Verb
		counts := map[Verb]int{}
		for _, s := range steps {
			if counts[s.Verb]++; s.Verb.IsUserAction() {
				got = append(got, s.Verb)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" || counts[CreatePage] != 1 || counts[Wait] != 3 {
			t.Errorf("%s: %v\n%s", version, counts, diff)
		}
	}
}

func TestEveryVersionGivesTheSameAssertions(t *testing.T) {
	want := []string{
		"toHaveText", "not toBeVisible", "toHaveURL", "not toBeVisible", "the shop is open",
		"toBe", "toBe", "poll toBe", "toPass",
	}
	for _, version := range versions {
		steps, _ := Read(captured(t, version, "assertions"), false)
		var got []string
		for _, s := range steps {
			if s.Verb == Expect && s.Parent < 0 {
				got = append(got, assertionWords(s))
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", version, diff)
		}
	}
}

func assertionWords(s Step) string {
	word := func(on bool, word string) string { return map[bool]string{true: word + " "}[on] }
	return word(s.Poll, "poll") + word(s.Not, "not") + s.Matcher + s.Message
}

func TestNoVersionLeaksASecret(t *testing.T) {
	for _, version := range versions {
		for _, title := range []string{"actions", "failures"} {
			test := captured(t, version, title)
			for _, reveal := range []bool{false, true} {
				steps, masker := Read(test, reveal)
				var texts []string
				for _, s := range steps {
					if texts = append(texts, masker.Title(&s)); s.Error != nil {
						texts = append(texts, masker.Text(s.Error.Message), masker.Text(s.Error.Stack))
					}
				}
				for _, failure := range test.Errors {
					texts = append(texts, masker.Text(failure.Message), masker.Text(failure.Stack), masker.Text(failure.Snippet))
				}
				leak := slices.IndexFunc(texts, func(text string) bool {
					return strings.Contains(text, "hunter") || strings.Contains(text, "s3cr")
				})
				if reveal && leak < 0 {
					t.Errorf("%s, %s: revealInput still masks", version, title)
				} else if !reveal && leak >= 0 {
					t.Errorf("%s, %s leaks: %s", version, title, texts[leak])
				}
				if strings.Contains(strings.Join(texts, ""), "\x1b") {
					t.Errorf("%s, %s keeps ANSI codes", version, title)
				}
			}
		}
	}
}
