package host

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tetratelabs/wazero"

	"stepglass/core/abi/api"
	"stepglass/core/abi/fault"
	"stepglass/core/abi/frame"
	"stepglass/wasm/build"
)

const (
	root    = "../.."
	vectors = root + "/testdata/vectors"
)

var update = flag.Bool("update", false, "rewrite the vectors' responses from the native core")

var compilationCache = must(wazero.NewCompilationCacheWithDir(root + "/.cache/wazero"))

var shippedModule = sync.OnceValue(func() []byte { return must(build.Module(root)) })

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func loadShipped(t testing.TB, config wazero.RuntimeConfig) *Core {
	return load(t, shippedModule(), config)
}

func load(t testing.TB, module []byte, config wazero.RuntimeConfig) *Core {
	core := must(Load(t.Context(), module, config.WithCompilationCache(compilationCache)))
	t.Cleanup(func() {
		if err := core.Close(context.Background()); err != nil {
			t.Error(err)
		}
	})
	return core
}

type vector struct {
	stem, operation string
	request         []byte
	inputs          [][]byte
}

func readVectors() (all []vector) {
	for _, path := range must(filepath.Glob(vectors + "/*/*.request.json")) {
		v := vector{
			stem:      strings.TrimSuffix(path, ".request.json"),
			operation: filepath.Base(filepath.Dir(path)),
			request:   must(os.ReadFile(path)),
		}
		if names, err := os.ReadFile(v.stem + ".inputs"); err == nil {
			for name := range strings.FieldsSeq(string(names)) {
				v.inputs = append(v.inputs, must(os.ReadFile(filepath.Join(root, "testdata", name))))
			}
		}
		all = append(all, v)
	}
	return all
}

// files maps the paths that should hold a response to their contents.
func (v vector) files(failed bool, json []byte, outputs [][]byte) map[string][]byte {
	if failed {
		return map[string][]byte{v.stem + ".error.json": json}
	}
	files := map[string][]byte{v.stem + ".response.json": json}
	for i, output := range outputs {
		files[fmt.Sprintf("%s.output%d", v.stem, i+1)] = output
	}
	return files
}

func (v vector) native() map[string][]byte {
	request := frame.Encode(append([][]byte{[]byte(v.operation), v.request}, v.inputs...)...)
	parts := must(frame.Decode(api.Call(request)))
	return v.files(string(parts[0]) == "error", parts[1], parts[2:])
}

func (v vector) through(t *testing.T, core *Core) map[string][]byte {
	t.Helper()
	response, err := core.Call(t.Context(), v.operation, v.request, v.inputs...)
	_, refused := errors.AsType[*fault.Error](err)
	if err != nil && !refused {
		t.Fatalf("%s: %v", v.stem, err)
	}
	return v.files(refused, response.JSON, response.Outputs)
}

func expectFiles(t *testing.T, files map[string][]byte) {
	t.Helper()
	for path, got := range files {
		if want, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s (`make vectors` rewrites it) %v\n got %.2000q\nwant %.2000q", path, err, got, want)
		}
	}
}

func TestVectorsHoldNatively(t *testing.T) {
	used := map[string]bool{}
	for _, v := range readVectors() {
		used[v.stem+".request.json"], used[v.stem+".inputs"] = true, true
		files := v.native()
		for path, content := range files {
			used[path] = true
			if *update {
				if err := os.WriteFile(path, content, 0o644); err != nil {
					t.Fatal(err)
				}
			}
		}
		expectFiles(t, files)
	}
	for _, path := range must(filepath.Glob(vectors + "/*/*")) {
		if !used[path] {
			t.Errorf("%s belongs to no vector", path)
		}
	}
}

func TestVectorsHoldInWazero(t *testing.T) {
	core := loadShipped(t, wazero.NewRuntimeConfig())
	for _, v := range readVectors() {
		expectFiles(t, v.through(t, core))
	}
}

func TestEveryOperationHasAVectorThatSucceeds(t *testing.T) {
	for _, operation := range api.Operations() {
		if len(must(filepath.Glob(filepath.Join(vectors, operation.Name, "*.response.json")))) == 0 {
			t.Errorf("%s has none", operation.Name)
		}
	}
}

// Seeded with every vector, so each operation is fuzzed from a request that it accepts. The native core guides
// the fuzzer, and the modules must give its answers: the shipped one, and the linker's, which tells whose fault it is.
func FuzzOperations(f *testing.F) {
	for _, v := range readVectors() {
		var inputs [3][]byte
		copy(inputs[:], v.inputs)
		f.Add(v.operation, v.request, uint8(min(len(v.inputs), 3)), inputs[0], inputs[1], inputs[2])
	}
	modules := map[string]*Core{"shipped": loadShipped(f, wazero.NewRuntimeConfig())}
	// Compiling it takes seconds, so an ordinary run of the tests does without.
	if flag.Lookup("test.fuzz").Value.String() != "" {
		modules["plain"] = load(f, must(build.Linked(root)), wazero.NewRuntimeConfig())
	}
	f.Fuzz(func(t *testing.T, operation string, request []byte, count uint8, a, b, c []byte) {
		v := vector{operation: operation, request: request, inputs: [][]byte{a, b, c}[:min(count, 3)]}
		want := v.native()
		if refusal := want[".error.json"]; bytes.HasPrefix(refusal, []byte(`{"code":"internal"`)) {
			t.Fatalf("%s", refusal)
		}
		for name, core := range modules {
			if got := v.through(t, core); !maps.EqualFunc(got, want, bytes.Equal) {
				t.Errorf("the %s module gives\n%.2000q\nand the native core\n%.2000q", name, got, want)
			}
		}
	})
}
