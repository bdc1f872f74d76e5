package api

import (
	"os/exec"
	"regexp"
	"testing"
)

func TestCoreImportsNothingThatReachesOutside(t *testing.T) {
	for format, forbidden := range map[string]string{
		`{{if ne .Name "rastertest"}}{{range .Imports}}{{println .}}{{end}}{{end}}`: `os|os/.*|path/filepath|math/rand.*|syscall|log|stepglass/(wasm|tools|cmd).*`,
		// These would add tens of milliseconds or megabytes to the module's start.
		`{{if eq .Name "api"}}{{range .Deps}}{{println .}}{{end}}{{end}}`: `net/http|crypto.*`,
	} {
		listed, err := exec.Command("go", "list", "-f", format, "stepglass/core/...").Output()
		if err != nil {
			t.Fatal(err)
		}
		if found := regexp.MustCompile(`(?m)^(`+forbidden+`)$`).FindAll(listed, -1); found != nil {
			t.Errorf("the core imports %s", found)
		}
	}
}
