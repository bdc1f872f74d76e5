package pagemap

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/klauspost/compress/flate"

	"stepglass/core/cause/pagemap/parcel"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func stored() []byte { return must(os.ReadFile("../../../testdata/page-maps/version-1-expected.png")) }

func TestAVersion1MapOpensWhole(t *testing.T) {
	m := must(Read(stored()))
	if m.Browser != (Browser{"chromium", "156.0.8078.73", "linux"}) || m.Viewport.Width != 480 || m.Scale != 1000 {
		t.Errorf("the environment is %+v", m.Environment)
	}
	price := int32(slices.IndexFunc(m.Nodes, func(n Node) bool { return n.Content == "$319.99" }))
	cell := m.Nodes[m.Nodes[price].Parent]
	winner := NewCascade(m.Rules).Winners(m.RuleSets[cell.RuleSet])["background-color"]
	got := []string{m.Name(price), m.Value(cell.Style, "color"), winner.Rule.Selector, winner.Value}
	if want := []string{"td.total", "#212529", "tr:nth-child(2n+1) td", "#eeeeee"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if diff := cmp.Diff(m, must(Decode(must(Encode(m)))), cmpopts.IgnoreUnexported(Map{})); diff != "" {
		t.Error(diff)
	}
}

func deflated(data []byte) []byte {
	out := bytes.NewBuffer([]byte{version})
	writer := must(flate.NewWriter(out, flate.BestSpeed))
	must(writer.Write(data))
	_ = writer.Close()
	return out.Bytes()
}

func TestAMapThatCannotBeUsedSaysWhy(t *testing.T) {
	payload := must(parcel.Get(stored(), ChunkName))
	for name, c := range map[string]struct {
		payload []byte
		want    error
	}{
		"empty":     {nil, ErrDamaged},
		"cut":       {payload[:len(payload)/2], ErrDamaged},
		"newer":     {append([]byte{version + 1}, payload[1:]...), ErrNewer},
		"oversized": {deflated(make([]byte, maxInflated+1)), ErrTooLarge},
		"blank":     {deflated(make([]byte, 100)), ErrDamaged},
	} {
		if _, err := Decode(c.payload); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestGeneratedNamesAreToldFromWrittenOnes(t *testing.T) {
	for name, want := range map[string]string{
		"card-body": "card-body", "col-md-12": "col-md-12", "text-2xl": "text-2xl", "sidebarToggle": "sidebarToggle", "MuiButton-root": "MuiButton-root",
		"css-1x2y3z": "", "kXyZaB": "", "Button_root__a1B2c": "Button_root", "_title_1q2w3_7": "title", ":r1:": "",
	} {
		if got := StableName(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// Deflate is left out, since hardly any change to compressed bytes would get past it.
func FuzzColumns(f *testing.F) {
	f.Add(must(io.ReadAll(flate.NewReaderDict(bytes.NewReader(must(parcel.Get(stored(), ChunkName))[1:]), dictionary))))
	f.Fuzz(func(t *testing.T, columns []byte) {
		m, err := decodeColumns(columns)
		if err != nil {
			return
		}
		if again := must(Decode(must(Encode(m)))); len(again.Nodes) != len(m.Nodes) || m.Nodes[0].End != int32(len(m.Nodes)) {
			t.Fatalf("%d nodes became %d, under a root that ends at %d", len(m.Nodes), len(again.Nodes), m.Nodes[0].End)
		}
	})
}
