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

// Linked gives the module as Go's linker leaves it.
func Linked(root string) ([]byte, error) {
	path := filepath.Join(".cache", "linked.wasm")
	if _, err := Go(root, "build", "-buildmode=c-shared", "-ldflags=-w", "-o", path, "./wasm"); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(root, path))
}

// Module brings dist/core.wasm up to date and returns its bytes.
func Module(root string) ([]byte, error) {
	module, err := Linked(root)
	if err == nil {
		module, err = rewrite.Module(module)
	}
	if err == nil {
		module, err = Started(module)
	}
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
