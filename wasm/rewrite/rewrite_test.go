package rewrite_test

import (
	"bytes"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"stepglass/wasm/build"
	"stepglass/wasm/rewrite"
)

//go:embed testdata/program.go
var program string

const mazes = 60

// maze writes a function of random jumps, so with loops inside loops and loops that have several entries.
// Some blocks call pause, after which the function may have to be resumed.
func maze(random *rand.Rand) string {
	blocks := 2 + random.IntN(25)
	code := "func(state uint64) uint64 {\nsteps := 0\n"
	for block := range blocks {
		code += fmt.Sprintf("b%d:\nstate = state*6364136223846793005 + %d\n", block, 2*block+1)
		code += "if steps++; steps > 300 { return state }\n"
		if random.IntN(4) == 0 {
			code += []string{"pause(state)\n", "indirectly(state)\n"}[random.IntN(2)]
		}
		code += fmt.Sprintf("if state>>61 < 3 { goto b%d }\nif state>>58 == 63 { goto b%d }\n", random.IntN(blocks), block)
	}
	return code + "goto b0\n},\n"
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func link(t *testing.T) []byte {
	source, random := program+"var mazes = []func(uint64) uint64{\n", rand.New(rand.NewPCG(1, 1))
	for range mazes {
		source += maze(random)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(source+"}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	must(build.Go(dir, "build", "-buildmode=c-shared", "-o", "main.wasm", "main.go"))
	return must(os.ReadFile(filepath.Join(dir, "main.wasm")))
}

func run(t *testing.T, module []byte) (printed string) {
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	wasi_snapshot_preview1.MustInstantiate(t.Context(), runtime)
	var output bytes.Buffer
	instance, err := runtime.InstantiateWithConfig(t.Context(), module, wazero.NewModuleConfig().WithStderr(&output).WithStartFunctions("_initialize"))
	if err == nil {
		_, err = instance.ExportedFunction("run").Call(t.Context(), uint64(instance.Memory().Size()-3))
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, &output)
	}
	return output.String()
}

func TestRewriting(t *testing.T) {
	plain := link(t)
	want := run(t, plain)
	if !strings.HasPrefix(want, "initialising\nstarts 1\nruntime error: index out of range [3] with length 3\n") ||
		!strings.Contains(want, "nil pointer dereference\n2\nmoves ") || strings.Count(want, "maze") != mazes {
		t.Fatal(want)
	}
	rewritten := must(rewrite.Module(plain))

	t.Run("keeps what a program does, across stack growth, collections, switches, panics and moves", func(t *testing.T) {
		if got := run(t, rewritten); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})
	t.Run("a started module has its state and does not initialise again", func(t *testing.T) {
		if got := run(t, must(build.Started(rewritten))); got != strings.TrimPrefix(want, "initialising\n") {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})
	t.Run("a module of another shape is an error", func(t *testing.T) {
		if _, err := rewrite.Module(rewritten); err == nil || !strings.HasPrefix(err.Error(), "most functions are not of the shape") {
			t.Error(err)
		}
	})
	t.Run("an unknown opcode is an error", func(t *testing.T) {
		// i64.const 6364136223846793005, as the mazes have it.
		multiplier := []byte("\x42\xad\xfe\xd5\xe4\xd4\x85\xfd\xa8\xd8\x00")
		for _, opcode := range []string{"\x12", "\xd0", "\xfc\x0c", "\xfd\x80\x02"} {
			changed := bytes.ReplaceAll(plain, multiplier, append([]byte(opcode), multiplier[len(opcode):]...))
			if _, err := rewrite.Module(changed); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("unknown opcode %#x", opcode[0])) {
				t.Errorf("%x: %v", opcode, err)
			}
		}
	})
}
