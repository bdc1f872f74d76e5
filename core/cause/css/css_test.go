package css

import (
	"slices"
	"strings"
	"testing"
)

func TestColoursAreSpeltInHex(t *testing.T) {
	for value, want := range map[string]string{
		"rgb(13, 110, 253)": "#0d6efd", "rgba(0, 0, 0, 0.5) 0px 1px": "#00000080 0px 1px", "#FA0": "#ffaa00",
		"hsl(120deg 100% 25%)": "#008000", "oklch(0.628 0.2577 29.23)": "#ff0000", "color(srgb 0 0 1 / 0.2)": "#0000ff33",
		"linear-gradient(rgb(0, 0, 0), white)": "linear-gradient(#000000, white)", "rgba(var(--x), 1)": "rgba(var(--x), 1)", "url(#abc)": "url(#abc)",
	} {
		if got := WithHexColours(value); got != want {
			t.Errorf("%s: got %s, want %s", value, got, want)
		}
	}
}

func TestSelectorsRankAsInCSS(t *testing.T) {
	rising := []string{":where(#a .b) *", "td", "tr > td::before", `.a\:b`, "a[href]", ":not(.a, p).b", ".a .b:nth-child(2n+1)", "#a", ":is(#a, p) p"}
	for i := 1; i < len(rising); i++ {
		if Specificity(rising[i-1]) >= Specificity(rising[i]) {
			t.Errorf("%s does not beat %s", rising[i], rising[i-1])
		}
	}
}

func TestShorthandsGiveTheirLonghands(t *testing.T) {
	for name, want := range map[string]string{
		"padding-inline": "padding-left padding-right", "border-top": "border-top-width border-top-style border-top-color",
		"inset-block": "top bottom", "border-collapse": "border-collapse", "gap": "row-gap column-gap", "--x": "--x",
	} {
		if got := strings.Join(Longhands(name), " "); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestDeclarationsEndOnlyOutsideStringsAndBrackets(t *testing.T) {
	got := Declarations(`content: "a;b"; background: url(data:x;y) !important; border-top-color: ;`)
	if want := []Declaration{{"content", `"a;b"`, false}, {"background", "url(data:x;y)", true}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func FuzzText(f *testing.F) {
	f.Add(`a:not(.b, [c="d"])::after { color: rgba(var(--e, #fff), 1) !important; margin: 1rem }`)
	f.Fuzz(func(t *testing.T, text string) {
		if same := Rewrite(text, func(word string) string { return word }); same != text {
			t.Fatalf("got %q", same)
		}
		Specificity(text)
		Declarations(WithHexColours(InPixels(text, "16px")))
		NamesClass(WithClasses(text, strings.ToLower), "b")
		for name := range Variables(text) {
			Longhands(name)
		}
	})
}
