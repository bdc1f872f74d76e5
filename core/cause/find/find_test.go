package find

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/klauspost/compress/flate"

	"stepglass/core/cause"
	"stepglass/core/cause/css"
	"stepglass/core/cause/pagemap"
	"stepglass/core/cause/pagemap/parcel"
	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/verdict"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// pair has a padding that grew, and a canvas below it that was drawn anew.
type pair struct {
	expected, actual cause.Screenshot
	change           verdict.Change
}

func stored() pair {
	open := func(name string) cause.Screenshot {
		return must(cause.Open(name, must(os.ReadFile("../../../testdata/page-maps/version-1-"+name+".png"))))
	}
	p := pair{expected: open("expected"), actual: open("actual")}
	p.change = must(verdict.Explain(p.expected.Image, p.actual.Image, must(pixeldiff.Options{}.Resolve())))
	return p
}

func (p pair) findings() cause.Findings {
	return must(Causes(p.expected, p.actual, p.change))
}

func withPayload(shot cause.Screenshot, payload []byte) cause.Screenshot {
	return cause.Screenshot{Image: shot.Image, File: must(parcel.Put(shot.File, pagemap.ChunkName, payload))}
}

func withMap(shot cause.Screenshot, change func(*pagemap.Map)) cause.Screenshot {
	m := must(pagemap.Read(shot.File))
	change(m)
	return withPayload(shot, must(pagemap.Encode(m)))
}

func editsOf(found cause.Findings) (edits []string) {
	for _, c := range found.Causes {
		edits = append(edits, c.Edit)
	}
	return edits
}

func TestVersion1MapsGiveTheirCauses(t *testing.T) {
	got, want := editsOf(stored().findings()), []string{"padding 20px → 24px · .card-body", "pixels changed · canvas#plot"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMapThatCannotBeUsedCostsOneLine(t *testing.T) {
	p := stored()
	p.expected = withPayload(p.expected, []byte{200})
	found := p.findings()
	if want := []string{"the expected image's page map is from a newer stepglass"}; !slices.Equal(found.MapNotes, want) || len(found.Causes) == 0 {
		t.Errorf("got %+v", found)
	}
}

func TestMapsThatSayNothingHideNothing(t *testing.T) {
	p := stored()
	p.actual = withPayload(p.actual, must(parcel.Get(p.expected.File, pagemap.ChunkName)))
	found := p.findings()
	if len(found.Causes) == 0 || slices.ContainsFunc(found.Causes, func(c cause.Cause) bool { return c.Kind != cause.Pixels && c.Kind != cause.Noise }) {
		t.Errorf("got %q", editsOf(found))
	}
}

func TestAnotherScaleIsToldBesideTheCausesFromPixels(t *testing.T) {
	p := stored()
	p.actual = withMap(p.actual, func(m *pagemap.Map) { m.Scale = 2000 })
	if got := editsOf(p.findings()); got[0] != "scale 1 → 2" || len(got) < 2 {
		t.Errorf("got %q", got)
	}
}

func TestAPageFullOfChangesGivesABoundedList(t *testing.T) {
	p := stored()
	crowd := func(word string) func(*pagemap.Map) {
		return func(m *pagemap.Map) {
			for i := range int32(20_000) {
				line := pagemap.Rect{X: i % 40 * 12 * pagemap.Unit, Y: i / 40 * pagemap.Unit, Width: 8 * pagemap.Unit, Height: pagemap.Unit}
				look := pagemap.Look{Tag: pagemap.TextTag, Style: pagemap.None, RuleSet: pagemap.None}
				m.Nodes = append(m.Nodes, pagemap.Node{Look: look, Content: word + strconv.Itoa(int(i)), Lines: []pagemap.Rect{line}})
			}
		}
	}
	p.expected, p.actual = withMap(p.expected, crowd("old")), withMap(p.actual, crowd("new"))
	if found := p.findings(); len(found.Causes) == 0 || len(found.Causes) > 202 {
		t.Errorf("%d causes, with %q", len(found.Causes), found.MapNotes)
	}
}

// Changed bytes seldom make a map that is valid but odd, so these are made directly.
func TestAPairThatDiffersHasACauseWhateverItsMapsSay(t *testing.T) {
	p := stored()
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		scramble := func(m *pagemap.Map) {
			for range random.IntN(12) {
				node, other := &m.Nodes[1+random.IntN(len(m.Nodes)-1)], m.Nodes[random.IntN(len(m.Nodes))]
				rule := &m.Rules[random.IntN(len(m.Rules))]
				switch random.IntN(6) {
				case 0:
					node.Box, node.Lines = other.Box, other.Lines
				case 1:
					node.Box.Y, node.Box.Width = random.Int32N(1<<16)-1<<12, random.Int32N(1<<16)-1<<12
				case 2:
					node.Style, node.RuleSet, node.Classes, node.Content, node.ID = other.Style, other.RuleSet, other.Classes, other.Content, other.ID
				case 3:
					if int(node.End) < len(m.Nodes) && &m.Nodes[node.End-1] == node {
						node.Look, node.Away = other.Look, random.IntN(2) == 0
					}
				case 4:
					m.Styles[random.IntN(len(m.Styles))][random.IntN(len(m.Properties))] = random.Int32N(int32(len(m.Values)))
				case 5:
					rule.Declarations = append(rule.Declarations, css.Declaration{Name: "--gap", Value: []string{"var(--gap)", "var(--brand)", "1px"}[random.IntN(3)]})
				}
			}
		}
		odd := p
		odd.expected, odd.actual = withMap(p.expected, scramble), withMap(p.actual, scramble)
		if found := odd.findings(); len(found.Causes) == 0 || len(found.Causes[0].Regions) == 0 || found.MapNotes != nil {
			t.Fatalf("seed %d: got %+v", seed, found)
		}
	}
}

// Whatever a map says, the pair differs, and so has a cause with a place.
func FuzzMaps(f *testing.F) {
	p := stored()
	dictionary := must(os.ReadFile("../pagemap/dictionary-1.txt"))
	payload := must(parcel.Get(p.actual.File, pagemap.ChunkName))
	f.Add(must(io.ReadAll(flate.NewReaderDict(bytes.NewReader(payload[1:]), dictionary))), false)
	f.Fuzz(func(t *testing.T, columns []byte, inExpected bool) {
		deflated := bytes.NewBuffer([]byte{payload[0]})
		writer := must(flate.NewWriter(deflated, flate.NoCompression))
		must(writer.Write(columns))
		_ = writer.Close()
		if _, err := pagemap.Decode(deflated.Bytes()); err != nil {
			return
		}
		changed := p
		if inExpected {
			changed.expected = withPayload(p.expected, deflated.Bytes())
		} else {
			changed.actual = withPayload(p.actual, deflated.Bytes())
		}
		if found := changed.findings(); len(found.Causes) == 0 || len(found.Causes[0].Regions) == 0 {
			t.Fatalf("got %+v", found)
		}
	})
}
