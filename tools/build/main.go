// Command build makes what Go contributes to the package: the module, the notices of the code
// linked into it, and TypeScript's types.
package main

import (
	"log"
	"os"

	"stepglass/tools/schema"
	"stepglass/wasm/build"
)

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if _, err := build.Module("."); err != nil {
		return err
	}
	if err := writeNotices("dist/NOTICES.txt"); err != nil {
		return err
	}
	types, err := schema.Read()
	if err != nil {
		return err
	}
	return os.WriteFile("js/src/wasm/operations.generated.ts", []byte(types.TypeScript()), 0o644)
}
