// Changes that Chromium renders are in js/test/verdict.test.mjs.
package frompixels

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"stepglass/core/cause"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
	images "stepglass/core/image/raster/rastertest"
	"stepglass/core/image/verdict"
)

const blue, purple, red, green, yellow, stripe, ink = 0xfffd6e0d, 0xffc1426f, 0xff4535dc, 0xff548719, 0xff8ae6fd, 0xfff2f2f2, 0xff292521

func causesOf(t *testing.T, expected, actual raster.Image) []cause.Cause {
	t.Helper()
	change, err := verdict.Explain(expected, actual, pixeldiff.NewThreshold(0.2))
	if err != nil {
		t.Fatal(err)
	}
	return Of(change)
}

func texts(causes []cause.Cause) (all []string) {
	for _, c := range causes {
		all = append(all, c.Text)
	}
	return all
}

func box(x, y, width, height int) raster.Box {
	return raster.Box{X: x, Y: y, Width: width, Height: height}
}

func blend(under, over uint32, coverage uint32) uint32 {
	mixed := images.Black
	for shift := 0; shift < 24; shift += 8 {
		mixed |= ((under>>shift&255*(255-coverage) + over>>shift&255*coverage + 127) / 255) << shift
	}
	return mixed
}

// write gives each character a pattern of its own, 7×10 pixels with blended edges.
func write(canvas *raster.Canvas, x, y int, words string, colour uint32) {
	for i, character := range words {
		random := rand.New(rand.NewPCG(uint64(character), 0))
		for at := range 70 {
			pixel := &canvas.Row(y + at/7)[x+8*i+at%7]
			*pixel = blend(*pixel, colour, []uint32{0, 0, 255, 255, 1 + random.Uint32N(254)}[random.IntN(5)])
		}
	}
}

// shop is a page with a sidebar, a button, a badge and a striped table. Its zero value is the baseline.
type shop struct {
	primary, badge, help uint32
	price                string
	// banner is the height of one in the main column, wider what the sidebar gains.
	banner, wider int
	extraRow      bool
}

func (s shop) draw() *raster.Canvas {
	page, left, primary := images.Blank(420, 420, images.White), 110+s.wider, cmp.Or(s.primary, blue)
	images.Fill(page, box(0, 0, left-10, 420), 0xfffaf9f8)
	for i, link := range []string{"home", "orders", "stock", "people", "help"} {
		write(page, 8, 14+27*i, link, primary)
	}
	if s.banner > 0 {
		write(images.Fill(page, box(left, 10, 200, s.banner-10), yellow), left+8, 15, "sale", ink)
	}
	y := 10 + s.banner
	write(images.Fill(page, box(left, y, 60, 24), primary), left+8, y+7, "save", images.White)
	write(images.Fill(page, box(left+100, y, 50, 24), cmp.Or(s.badge, red)), left+108, y+7, "late", images.White)
	write(page, left, y+50, "wenevershare", cmp.Or(s.help, 0xff7d756c))
	rows := []string{"ada", "grace", cmp.Or(s.price, "319.99"), "edsger", "barbara"}
	if s.extraRow {
		rows = slices.Insert(rows, 2, "knuth")
	}
	for i, row := range rows {
		top := y + 90 + 30*i
		images.Fill(images.Fill(page, box(left, top, 220, 30), []uint32{stripe, images.White}[i%2]), box(left, top, 220, 1), 0xffc0c0c0)
		write(page, left+8, top+10, row, ink)
	}
	images.Fill(page, box(left, y+90+30*len(rows), 220, 1), 0xffc0c0c0)
	return page
}

func TestEachEditIsOneCause(t *testing.T) {
	const token = "color #0d6efd → #6f42c1 · 6 regions"
	for _, c := range []struct {
		edited shop
		want   []string
	}{
		{shop{}, nil},
		{shop{primary: purple}, []string{token}},
		{shop{primary: purple, badge: green}, []string{token, "color #dc3545 → #198754 · 1 region"}},
		{shop{primary: purple, help: 0xffeeeeee}, []string{token, "color #6c757d → #eeeeee · 1 region"}},
		{shop{primary: purple, help: images.White}, []string{"changed 95×10 at 110,60", token}},
		{shop{primary: purple, price: "319.90"}, []string{"changed 7×10 at 158,170", token}},
		{shop{banner: 34}, []string{"34 px inserted at y=10 · the rest of its column moved down"}},
		{shop{banner: 34, price: "319.90"}, []string{"34 px inserted at y=10 · the rest of its column moved down", "changed 7×10 at 158,204"}},
		{shop{wider: 40}, []string{"content moved 40 px right"}},
		{shop{wider: 40, price: "319.90"}, []string{"content moved 40 px right", "changed 7×10 at 198,170"}},
		{shop{extraRow: true}, []string{
			"30 px inserted at y=160 · the rest moved down", "color #f2f2f2 → #ffffff · 6% of the image", "color #ffffff → #f2f2f2 · 1 region",
		}},
	} {
		if got := texts(causesOf(t, shop{}.draw(), c.edited.draw())); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %q, want %q", c.edited, got, c.want)
		}
	}
}

func TestSizeAndNoiseAreCausesToo(t *testing.T) {
	white := images.Blank(60, 60, images.White)
	for kind, actual := range map[cause.Kind]*raster.Canvas{
		cause.Size:  images.Blank(60, 90, images.White),
		cause.Noise: images.Fill(images.Blank(60, 60, images.White), box(5, 5, 9, 9), images.White-1),
	} {
		if got := causesOf(t, white, actual); len(got) != 1 || got[0].Kind != kind || len(got[0].Regions) != 1 {
			t.Errorf("got %+v, want one of kind %s", got, kind)
		}
	}
}

func TestAPalerColourElsewhereIsNotTakenForABlend(t *testing.T) {
	page := func(text, rule uint32) *raster.Canvas {
		canvas := images.Fill(images.Blank(200, 200, images.White), box(10, 150, 180, 1), rule)
		write(canvas, 10, 10, "heading", text)
		return canvas
	}
	want := []string{"color #666666 → #333333 · 1 region", "color #cccccc → #bbbbbb · 1 region"}
	if got := texts(causesOf(t, page(0xff666666, 0xffcccccc), page(0xff333333, 0xffbbbbbb))); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
		t.Errorf("got %q", got)
	}
}

func TestASecondEditIsNeverLost(t *testing.T) {
	random, expected := rand.New(rand.NewPCG(1, 1)), shop{}.draw()
	for _, first := range []shop{{primary: purple}, {banner: 34}, {wider: 40}, {extraRow: true}} {
		alone := causesOf(t, expected, first.draw())
		for range 30 {
			// Nothing on the page is near this colour.
			dot := box(random.IntN(418), random.IntN(418), 1+random.IntN(2), 1+random.IntN(2))
			both := causesOf(t, expected, images.Fill(first.draw(), dot, 0xff00ff00))
			if !slices.ContainsFunc(both, func(c cause.Cause) bool {
				return !slices.ContainsFunc(alone, func(known cause.Cause) bool { return known.Key == c.Key })
			}) {
				t.Errorf("%+v hides %v: %q", first, dot, texts(both))
			}
		}
	}
}

func TestAKeyFollowsTheEditAndNothingElse(t *testing.T) {
	key := func(x, y int, before, after string, colour uint32) string {
		expected, actual := images.Blank(300, 200, images.White), images.Blank(300, 200, images.White)
		write(expected, x, y, before, ink)
		write(actual, x, y, after, colour)
		return causesOf(t, expected, actual)[0].Key
	}
	first := key(20, 20, "319.99", "319.90", ink)
	if key(131, 77, "319.99", "319.90", ink) != first {
		t.Error("the same price change has another key in another place")
	}
	for name, other := range map[string]string{
		"another new price":                 key(20, 20, "319.99", "319.98", ink),
		"the same digits in another price":  key(20, 20, "419.99", "419.90", ink),
		"the same price, in another colour": key(20, 20, "319.99", "319.90", red),
		"the change undone":                 key(20, 20, "319.90", "319.99", ink),
	} {
		if other == first {
			t.Errorf("%s has the same key", name)
		}
	}
}

func TestAKeySurvivesNoisyCorners(t *testing.T) {
	button := func(label string, corner uint32) *raster.Canvas {
		width := 16 + 8*len(label)
		canvas := images.Fill(images.Blank(200, 80, images.White), box(20, 20, width, 32), blue)
		for _, at := range [][2]int{{20, 20}, {20, 51}, {19 + width, 20}, {19 + width, 51}} {
			canvas.Row(at[1])[at[0]] = blend(images.White, blue, corner)
		}
		write(canvas, 28, 31, label, images.White)
		return canvas
	}
	key := func(label string, corner uint32) string {
		causes := causesOf(t, button("save", 100), button(label, corner))
		if len(causes) != 1 {
			t.Fatal(texts(causes))
		}
		return causes[0].Key
	}
	if key("saveall", 100) != key("saveall", 116) || key("saveall", 100) == key("saveail", 100) {
		t.Error("the key must ignore the corners, and only them")
	}
}

func TestManyRegionsAreCountedAndAllOfThemKeyed(t *testing.T) {
	dotted := func(dots int, last uint32) []cause.Cause {
		actual := images.Blank(600, 600, images.White)
		for i := range dots {
			images.Fill(actual, box(i%20*30, i/20*30, 2, 2), images.Black|uint32(i))
		}
		return causesOf(t, images.Blank(600, 600, images.White), images.Fill(actual, box(590, 590, 1, 1), last))
	}
	for dots, want := range map[int]string{20: "14 more changed regions", 200: "194 more changed regions"} {
		one, other := dotted(dots, red), dotted(dots, green)
		if len(one) != maxOfAKind || one[maxOfAKind-1].Text != want || one[maxOfAKind-1].Key == other[maxOfAKind-1].Key {
			t.Errorf("%d dots: %q", dots, texts(one))
		}
	}
}
