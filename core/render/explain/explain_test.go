package explain

import (
	"math/rand/v2"
	"slices"
	"testing"

	"stepglass/core/cause"
	"stepglass/core/image/kernel"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster"
	images "stepglass/core/image/raster/rastertest"
	"stepglass/core/render/picture"
)

func randomRoom(random *rand.Rand) picture.Room {
	return picture.Room{
		Columns: 1 + random.IntN(150), Rows: 1 + random.IntN(24), CellAspect: 0.25 + 4*random.Float64(),
		Cell: []raster.Size{{Width: 1, Height: 2}, {Width: 8, Height: 17}}[random.IntN(5)/4],
	}
}

func draw(t *testing.T, study *Study, room picture.Room) picture.Picture {
	t.Helper()
	drawn, err := picture.Draw(study.Scene("expected", ""), room)
	if err != nil {
		t.Fatal(err)
	}
	if drawn.Columns > room.Columns || drawn.Rows+min(1, len(drawn.Captions)) > room.Rows {
		t.Fatalf("%d×%d cells do not fit %+v", drawn.Columns, drawn.Rows, room)
	}
	return drawn
}

func TestASingleRedPixelSurvivesAnyDownscaling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		width, height := 3+random.IntN(900), 3+random.IntN(900)
		diff := images.Blank(width, height, images.White)
		diff.Pixels[0], diff.Pixels[len(diff.Pixels)-1] = kernel.Yellow, kernel.Yellow
		at := []int{1, len(diff.Pixels) - 2, random.IntN(len(diff.Pixels))}[random.IntN(3)]
		diff.Pixels[at] = kernel.Red
		study, _ := FromDiff(diff)
		if room := randomRoom(random); !slices.Contains(draw(t, study, room).Canvas.Pixels, kernel.Red) {
			t.Fatalf("pixel %d of %d×%d is lost in %+v", at, width, height, room)
		}
	}
}

func TestAnyTwoImagesFitAnyRoom(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for seed := range uint64(1500) {
		width, height := 1+random.IntN(150), 1+random.IntN(150)
		expected := images.Page(width, height, seed)
		actual := images.Page(width+random.IntN(4)/3*random.IntN(30), height+random.IntN(2)*random.IntN(30), seed)
		if rows := random.IntN(2) * random.IntN(actual.Height); rows > 0 {
			at := random.IntN(actual.Height-rows+1) * actual.Width
			actual.Pixels, actual.Height = slices.Delete(actual.Pixels, at, at+rows*actual.Width), actual.Height-rows
		}
		actual.Pixels[random.IntN(len(actual.Pixels))] = 0xffff0000
		if random.IntN(2) == 0 {
			expected, actual = actual, expected
		}
		study, err := FromPair(cause.Screenshot{Image: expected}, cause.Screenshot{Image: actual}, pixeldiff.NewThreshold(0.2))
		if err != nil {
			t.Fatal(err)
		}
		frame := raster.Box{Width: actual.Width, Height: actual.Height}
		for _, region := range study.Change.Regions {
			if region.Empty() || region.Intersect(frame) != region {
				t.Fatalf("region %v is outside %v", region, frame)
			}
		}
		if study.Marks.Box != nil {
			draw(t, study, randomRoom(random))
		}
	}
}

func TestPanelsDropAwayAsTheTerminalNarrows(t *testing.T) {
	dotted := images.Fill(images.Blank(800, 8000, images.White), raster.Box{X: 400, Y: 7000, Width: 2, Height: 2}, images.Black)
	study, _ := FromPair(cause.Screenshot{Image: images.Blank(800, 8000, images.White)}, cause.Screenshot{Image: dotted}, pixeldiff.NewThreshold(0.2))
	for columns, captions := range map[int]int{72: 3, 50: 2, 30: 0} {
		drawn := draw(t, study, picture.Room{Columns: columns, Rows: 16, CellAspect: 2.1, Cell: raster.Size{Width: 1, Height: 2}})
		count := func(colour uint32) int {
			return len(slices.DeleteFunc(slices.Clone(drawn.Canvas.Pixels), func(p uint32) bool { return p != colour }))
		}
		// Zoomed to the change, each of its four pixels is one half block.
		if len(drawn.Captions) != captions || count(images.Black) != 4*min(1, captions) || captions != 2 && count(kernel.Red) != 4 {
			t.Errorf("%d columns: %v, %d black, %d red", columns, drawn.Captions, count(images.Black), count(kernel.Red))
		}
	}
}
