// Command replay runs a package's fuzz targets as wasm, over all that fuzzing has gathered: once as linked and once
// rewritten. Fuzzing itself is native, so it reaches neither the vector code nor the rewritten branches.
// Its argument is the package's folder, such as core/image/raster.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"stepglass/wasm/build"
	"stepglass/wasm/rewrite"
)

var outcome = regexp.MustCompile(`--- \w+: \S+`)

func main() {
	log.SetFlags(0)
	if err := replay(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func replay(dir string) error {
	binary := filepath.Join(".cache", "replay.wasm")
	if _, err := build.Go(".", "test", "-c", "-o", binary, "./"+dir); err != nil {
		return err
	}
	plain, err := os.ReadFile(binary)
	if err != nil {
		return err
	}
	rewritten, err := rewrite.Module(plain)
	if err != nil {
		return err
	}
	cache, err := build.Go(".", "env", "GOCACHE")
	if err != nil {
		return err
	}
	corpus := filepath.Join(strings.TrimSpace(string(cache)), "fuzz", "stepglass", dir)
	want, err := outcomes(plain, dir, corpus)
	if err != nil {
		return fmt.Errorf("as linked: %w", err)
	}
	got, err := outcomes(rewritten, dir, corpus)
	if err != nil {
		return fmt.Errorf("rewritten: %w", err)
	}
	if len(want) == 0 || !slices.Equal(got, want) {
		return fmt.Errorf("%d outcomes as linked and %d rewritten, which should be the same and not none", len(want), len(got))
	}
	log.Printf("%s: %d inputs do the same as linked and rewritten", dir, len(got))
	return nil
}

// outcomes shows the test binary its corpus where it looks for seeds.
func outcomes(module []byte, dir, corpus string) (lines []string, err error) {
	ctx := context.Background()
	runtime := wazero.NewRuntime(ctx)
	defer func() { err = errors.Join(err, runtime.Close(ctx)) }()
	wasi_snapshot_preview1.MustInstantiate(ctx, runtime)
	files := wazero.NewFSConfig().WithReadOnlyDirMount(".", "/").WithReadOnlyDirMount(corpus, path.Join("/", dir, "testdata/fuzz"))
	var output bytes.Buffer
	config := wazero.NewModuleConfig().WithFSConfig(files).WithEnv("PWD", "/"+dir).
		WithArgs("test", "-test.v", "-test.run=^Fuzz").WithStdout(&output).WithStderr(&output)
	if _, err := runtime.InstantiateWithConfig(ctx, module, config); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, &output)
	}
	return outcome.FindAllString(output.String(), -1), nil
}
