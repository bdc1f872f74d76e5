package host

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"stepglass/core/image/pixeldiff"
	"stepglass/core/image/raster/rastertest"
	"stepglass/wasm/build"
	"stepglass/wasm/rewrite"
)

// The tests of the SIMD code can only run as wasm. They are rewritten like the module, so they test that too.
func TestSIMDCodeMatchesItsPlainTwins(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kernel.wasm")
	must(build.Go(root, "test", "-c", "-o", path, "./core/image/kernel"))
	module := must(rewrite.Module(must(os.ReadFile(path))))
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfig().WithCompilationCache(compilationCache))
	wasi_snapshot_preview1.MustInstantiate(t.Context(), runtime)
	var output bytes.Buffer
	_, err := runtime.InstantiateWithConfig(t.Context(), module, wazero.NewModuleConfig().WithArgs("kernel", "-test.v").WithStdout(&output).WithStderr(&output))
	if err != nil || !strings.Contains(output.String(), "--- PASS: TestUnfilterMatchesItsTwin") {
		t.Fatalf("%v\n%s", err, &output)
	}
}

// tall is a white RGBA image with one pixel of the given colour on its last row.
func tall(width, height int, colour ...byte) []byte {
	first := append([]byte{0}, bytes.Repeat([]byte{255}, 4*width)...)
	last := slices.Clone(first)
	copy(last[1:], colour)
	return rastertest.PNG(width, height, 8, 6, first, bytes.Repeat(append([]byte{2}, make([]byte, 4*width)...), height-2), last)
}

func TestMemoryDoesNotGrowWithAnImagesHeight(t *testing.T) {
	core := loadShipped(t, wazero.NewRuntimeConfig().WithMemoryLimitPages(32<<20>>16))
	diff, request := tall(3446, 10728, 255, 0, 0), `{"observation":{"name":"tall.png","result":"differs"},"terminal":{"mode":"blocks","colors":true}}`
	response := must(core.Call(t.Context(), "describeComparison", []byte(request), tall(3446, 10728), diff, diff))
	if text := string(response.JSON); !strings.Contains(text, "1 px different · 1×1 at 0,10727") || !strings.Contains(text, "▀") {
		t.Fatal(text)
	}
}

func TestMemoryDoesNotGrowFromOneLargeCallToTheNext(t *testing.T) {
	noise := func(seed byte) []byte {
		const side, stride = 1000, 1 + 4*1000
		rows := make([]byte, side*stride)
		must(rand.NewChaCha8([32]byte{seed}).Read(rows))
		for at := 0; at < len(rows); at += stride {
			rows[at] = 0
		}
		return rastertest.PNG(side, side, 8, 6, rows)
	}
	core, request, images := loadShipped(t, wazero.NewRuntimeConfig()), []byte(`{"contentType":"image/png","findDrift":true}`), [][]byte{noise(1), noise(2)}
	first := must(core.Call(t.Context(), "matchScreenshots", request, images...)).MemoryBytes
	for range 3 {
		if now := must(core.Call(t.Context(), "matchScreenshots", request, images...)).MemoryBytes; now > first+2<<20 {
			t.Fatalf("it grew from %d to %d MiB", first>>20, now>>20)
		}
	}
}

func TestTheCallAfterATrapWorks(t *testing.T) {
	core := loadShipped(t, wazero.NewRuntimeConfig().WithMemoryLimitPages(32<<20>>16))
	greyDecodedWhole := rastertest.PNG(8000, 8000, 8, 0, make([]byte, 8001*8000))
	if _, err := core.Call(t.Context(), "scanDiff", []byte("{}"), greyDecodedWhole); err == nil || !strings.HasPrefix(err.Error(), "the core stopped: runtime: out of memory") {
		t.Fatalf("got %v, want it to run out of memory", err)
	}
	var marks pixeldiff.Marks
	if err := json.Unmarshal(must(core.Call(t.Context(), "scanDiff", []byte("{}"), tall(4, 4, 255, 0, 0))).JSON, &marks); err != nil || marks.Different != 1 {
		t.Fatal(marks, err)
	}
}

func TestOtherModulesAreRefusedByName(t *testing.T) {
	const empty = "\x00asm\x01\x00\x00\x00"
	speaksABI9 := empty + "\x01\x05\x01\x60\x00\x01\x7f\x03\x02\x01\x00\x07\x11\x01\x0dstepglass_abi\x00\x00\x0a\x06\x01\x04\x00\x41\x09\x0b"
	for module, want := range map[string]string{
		"not wasm": "not a usable wasm module",
		empty:      "not a stepglass module: it lacks the export stepglass_abi",
		speaksABI9: "the module speaks ABI 9, this host ABI 1",
	} {
		core, err := Load(t.Context(), []byte(module), wazero.NewRuntimeConfig())
		if err == nil {
			_, err = core.Call(t.Context(), "scanDiff", nil)
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
