// Package build compiles the module. The package's build and the Go tests both use it,
// so a test never runs a stale module or one made with other flags.
package build

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"stepglass/wasm/rewrite"
)

//go:embed go.version
var toolchain string

// Go runs the pinned go command in root, set up for the module's target.
func Go(root string, args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Dir = root
	command.Env = append(os.Environ(),
		"GOTOOLCHAIN="+strings.TrimSpace(toolchain), "GOEXPERIMENT=simd", "GOOS=wasip1", "GOARCH=wasm",
		"GOWASM=", "GOFLAGS=-buildvcs=false -trimpath", "CGO_ENABLED=0")
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return output, nil
}

// Compile gives the module's bytes, built with these tags.
func Compile(root, tags string) ([]byte, error) {
	path := filepath.Join(".cache", "compiled"+tags+".wasm")
	if _, err := Go(root, "build", "-buildmode=c-shared", "-ldflags=-w", "-tags="+tags, "-o", path, "./wasm"); err != nil {
		return nil, err
	}
	compiled, err := os.ReadFile(filepath.Join(root, path))
	if err != nil {
		return nil, err
	}
	functions, err := marked(root)
	if err != nil {
		return nil, err
	}
	faster, err := rewrite.Module(compiled, slices.Concat(hot, functions))
	if err != nil {
		return nil, err
	}
	state, err := start(faster)
	if err != nil {
		return nil, fmt.Errorf("starting the module: %w", err)
	}
	return rewrite.Started(faster, state)
}

// Module brings dist/core.wasm up to date and returns its bytes.
func Module(root string) ([]byte, error) {
	module, err := Compile(root, "")
	if err != nil {
		return nil, err
	}
	path := filepath.Join(root, "dist", "core.wasm")
	// Another test may be reading it.
	if present, err := os.ReadFile(path); err == nil && bytes.Equal(present, module) {
		return module, nil
	}
	return module, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, module, 0o644))
}
