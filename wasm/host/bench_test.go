package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
)

func BenchmarkCompile(b *testing.B) {
	for b.Loop() {
		core := must(Load(b.Context(), shippedModule(), wazero.NewRuntimeConfig()))
		if err := core.Close(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}

// The screenshots are those that the JavaScript benchmarks leave behind.
func BenchmarkScreenshots(b *testing.B) {
	core := loadShipped(b, wazero.NewRuntimeConfig())
	for _, diff := range must(filepath.Glob(root + "/.cache/screenshots/*-diff.png")) {
		stem := strings.TrimSuffix(diff, "-diff.png")
		pair := [][]byte{must(os.ReadFile(stem + "-expected.png")), must(os.ReadFile(stem + "-actual.png"))}
		for i, inputs := range [][][]byte{{must(os.ReadFile(diff))}, pair} {
			operation := []string{"scanDiff", "compare"}[i]
			b.Run(operation+"/"+filepath.Base(stem), func(b *testing.B) {
				for b.Loop() {
					must(core.Call(b.Context(), operation, []byte("{}"), inputs...))
				}
			})
		}
	}
}
