// Command passes writes the module without each of the build's two passes, so that a benchmark can show what they buy.
package main

import (
	"errors"
	"log"
	"os"

	"stepglass/wasm/build"
	"stepglass/wasm/rewrite"
)

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	linked, err := build.Linked(".")
	if err != nil {
		return err
	}
	notStarted, err := rewrite.Module(linked)
	if err != nil {
		return err
	}
	notRewritten, err := build.Started(linked)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(".cache/not-started.wasm", notStarted, 0o644), os.WriteFile(".cache/not-rewritten.wasm", notRewritten, 0o644))
}
