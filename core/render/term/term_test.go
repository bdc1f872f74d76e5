package term

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image/png"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
	images "stepglass/core/image/raster/rastertest"
	"stepglass/core/render/picture"
	"stepglass/core/render/text"
)

func TestAutoDrawsOnlyOnAColourTerminalOutsideCI(t *testing.T) {
	ci := map[string]string{"CI": "1"}
	for i, c := range []struct {
		terminal Terminal
		want     Mode
	}{
		{Terminal{IsTTY: true, Colors: true, Environment: map[string]string{"TERM": "xterm-kitty"}}, Blocks},
		{Terminal{Mode: Auto, IsTTY: true, Colors: true, Environment: ci}, Off},
		{Terminal{Mode: Auto, Colors: true}, Off},
		{Terminal{Mode: Kitty, Colors: true, Environment: ci}, Kitty},
		{Terminal{Mode: Blocks, IsTTY: true}, Off},
		{Terminal{Mode: Off, IsTTY: true, Colors: true}, Off},
	} {
		if got := c.terminal.PictureMode(); got != c.want {
			t.Errorf("case %d: got %s, want %s", i, got, c.want)
		}
	}
}

func TestLinksFitTheWidthAndCarryNoControls(t *testing.T) {
	file := Link{Text: "results/日本語の👩‍👩‍👧テスト\x1b[2J\u202e/値段-diff.png", URL: "file:///a b\x1b\\é"}
	report := &Link{Text: "report", URL: "file:///r#?testId=1"}
	for columns := 30; columns < 70; columns++ {
		page := NewPage(Terminal{Colors: true, Columns: columns}, 7)
		page.Links(file, report)
		shown := text.StripANSI(page.String())
		if width := text.Columns(shown); width >= columns || width < min(columns-2, 57) || strings.Contains(shown, "\u202e") ||
			!strings.Contains(page.String(), "\x1b]8;;file:///a%20b%1B\\%C3%A9\x1b\\") {
			t.Fatalf("%d columns: %d wide, %q", columns, width, page)
		}
	}
	page := NewPage(Terminal{Columns: 20}, 0)
	page.Links(file, report)
	if want := "results/日本語の👩‍👩‍👧テスト\ufffd[2J\ufffd/値段-diff.png · report: file:///r#?testId=1\n"; page.String() != want {
		t.Errorf("got %q", page)
	}
}

func TestPhrasesBreakBetweenTheirParts(t *testing.T) {
	page := NewPage(Terminal{Columns: 24}, 2)
	page.Phrases(Red, "日本語 · one two · three four")
	if want := "  日本語 · one two\n  three four\n"; page.String() != want {
		t.Errorf("got %q", page)
	}
}

func TestEveryPaletteColourIsItsOwnNearest(t *testing.T) {
	for index := firstInCube; index < 256; index++ {
		if r, g, b := paletteChannels(index); nearestInPalette(uint32(r|g<<8|b<<16)) != index {
			t.Errorf("colour %d is not", index)
		}
	}
}

func drawn(t *testing.T, mode Mode, environment map[string]string, diff *raster.Canvas) string {
	page := NewPage(Terminal{Mode: mode, Colors: true, Columns: 300, MaxRows: 200, Environment: environment}, 2)
	if err := page.Picture(picture.Scene{Diff: diff, Focus: raster.Box{Width: diff.Width, Height: diff.Height}}); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func redCorner() *raster.Canvas {
	return images.Fill(images.Blank(2, 2, images.White), raster.Box{Width: 1, Height: 1}, kernel.Red)
}

func TestBlocksUseTruecolorOnlyWhereItIsAnnounced(t *testing.T) {
	for colorterm, want := range map[string]string{
		"truecolor": "  \x1b[38;2;255;0;0m\x1b[48;2;255;255;255m▀\x1b[38;2;255;255;255m▀\x1b[0m\n",
		"":          "  \x1b[38;5;196m\x1b[48;5;231m▀\x1b[38;5;231m▀\x1b[0m\n",
	} {
		if got := drawn(t, Blocks, map[string]string{"COLORTERM": colorterm}, redCorner()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func noise(width, height int) *raster.Canvas {
	canvas, random := raster.NewCanvas(width, height), rand.New(rand.NewPCG(1, 1))
	for i := range canvas.Pixels {
		canvas.Pixels[i] = random.Uint32() | kernel.Opaque
	}
	return canvas
}

func pngSize(t *testing.T, payload string) raster.Size {
	t.Helper()
	decoded, err := png.Decode(base64.NewDecoder(base64.StdEncoding, bytes.NewBufferString(payload)))
	if err != nil {
		t.Fatal(err)
	}
	return raster.Size{Width: decoded.Bounds().Dx(), Height: decoded.Bounds().Dy()}
}

func TestKittyGetsAPNGInChunksAlsoThroughTmux(t *testing.T) {
	for _, tmux := range []string{"", "/tmp/tmux"} {
		out := drawn(t, Kitty, map[string]string{"TMUX": tmux}, noise(60, 34))
		if tmux != "" {
			if strings.Contains(regexp.MustCompile("\x1bPtmux;([^\x1b]|\x1b\x1b)*\x1b\\\\").ReplaceAllString(out, ""), "\x1b_") {
				t.Fatal("a command is outside the passthrough")
			}
			out = strings.ReplaceAll(out, "\x1b\x1b", "\x1b")
		}
		chunks, payload := regexp.MustCompile("\x1b_G([^;]*),m=([01]);([^\x1b]*)\x1b\\\\").FindAllStringSubmatch(out, -1), ""
		for i, chunk := range chunks {
			if last := i == len(chunks)-1; len(chunk[3]) > 4096 || len(chunk[3])%4 != 0 || last != (chunk[2] == "0") || i > 0 && chunk[1] != "q=2" {
				t.Fatalf("chunk %d: %.60q", i, chunk[0])
			}
			payload += chunk[3]
		}
		if size := pngSize(t, payload); len(chunks) < 2 || size.Width != 30*8 || !strings.HasPrefix(chunks[0][1], "a=T,f=100,q=2,c=30,r=8,") {
			t.Fatalf("%d chunks of %v: %s", len(chunks), size, chunks[0][1])
		}
		if tmux != "" {
			id, _ := strconv.Atoi(strings.TrimPrefix(chunks[0][1], "a=T,f=100,q=2,c=30,r=8,U=1,i="))
			secondRow := fmt.Sprintf("\x1b[38;5;%dm%s\u030d\u0305%c", id&0xffffff, kittyPlaceholder, kittyNumerals[id>>24])
			if !strings.Contains(out, secondRow) || strings.Count(out, kittyPlaceholder) != 30*8 {
				t.Fatalf("the placeholders do not show image %d", id)
			}
		}
	}
}

func TestItermStaysWithinItsSequenceLimit(t *testing.T) {
	out := drawn(t, Iterm, nil, noise(900, 900))
	match := regexp.MustCompile("^  \x1b]1337;File=inline=1;size=(\\d+);width=\\d+;height=\\d+;preserveAspectRatio=0:(.*)\a\n$").FindStringSubmatch(out)
	if match == nil || len(out) > itermMaxBytes {
		t.Fatalf("%d bytes: %.80q", len(out), out)
	}
	if file, _ := base64.StdEncoding.DecodeString(match[2]); strconv.Itoa(len(file)) != match[1] || pngSize(t, match[2]).Width < 200 {
		t.Fatalf("size=%s for %d bytes", match[1], len(file))
	}
}

func TestSixelPaintsEachColourOfEachBand(t *testing.T) {
	page := NewPage(Terminal{}, 0)
	canvas := images.Fill(images.Blank(6, 7, images.White), raster.Box{X: 1, Y: 1, Width: 1, Height: 1}, kernel.Red)
	canvas.Row(6)[0] = 0
	page.sixel(canvas)
	if want := "\x1bP0;1;0q\"1;1;6;7#196;2;100;0;0#196?A$#231;2;100;100;100#231~|!4~$-#231?!5@$\x1b\\\n"; page.String() != want {
		t.Errorf("got %q, want %q", page, want)
	}
}
