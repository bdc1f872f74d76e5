package main

import (
	"bytes"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	module "stepglass/wasm/build"
)

func TestTwoFoldersGoToCausesRecordsAndAnAccept(t *testing.T) {
	root := must(filepath.Abs("../.."))
	must(module.Module(root))
	program, project := filepath.Join(t.TempDir(), "example.exe"), t.TempDir()
	if output, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	image := func(name string) []byte { return must(os.ReadFile(filepath.Join(root, "testdata/images", name))) }
	before := image("price-expected.png")
	for path, content := range map[string][]byte{
		"baselines/cart.png": before, "screenshots/cart.png": image("price-actual.png"),
		"baselines/till.png": before, "screenshots/till.png": image("price-actual.png"),
		"baselines/home.png": before, "screenshots/home.png": image("banner-actual.png"),
		"baselines/same.png": before, "screenshots/same.png": before,
		"baselines/torn.png": image("cut.png"), "screenshots/torn.png": before,
		"screenshots/new.png": before,
	} {
		check(os.MkdirAll(filepath.Join(project, filepath.Dir(path)), 0o755))
		check(os.WriteFile(filepath.Join(project, path), content, 0o644))
	}
	run := func(flags ...string) string {
		flags = append(flags, "-module", root+"/dist/core.wasm", "-cache", root+"/.cache/wazero", "baselines", "screenshots", "results")
		command := exec.Command(program, flags...)
		command.Dir = project
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		if word := regexp.MustCompile(`(?i)playwright|update-snapshots|toHaveScreenshot|toMatchSnapshot|page\.locator|npx`).Find(output); word != nil {
			t.Errorf("another runner's user reads %q in:\n%s", word, output)
		}
		return string(output)
	}

	first := run()
	price := regexp.MustCompile(`3 snapshots differ, by 2 causes\n +([0-9a-f]{4}) +2 `).FindStringSubmatch(first)
	if price == nil || !strings.Contains(first, "1 snapshot had no baseline") || !strings.Contains(first, "baselines/torn.png is cut short") {
		t.Fatalf("the digest lacks a cause, the new snapshot or the damaged one:\n%s", first)
	}
	records := must(filepath.Glob(filepath.Join(project, "results", "stepglass-*.json")))
	if len(records) != 5 || !bytes.Contains(must(os.ReadFile(records[0])), []byte(`"format":"stepglass-run-record"`)) {
		t.Errorf("the records are %v", records)
	}

	if second := run("-accept", price[1]); !strings.HasSuffix(second, "accepted cart.png\naccepted till.png\n") {
		t.Errorf("accepting printed:\n%s", second)
	}
	for name, want := range map[string][]byte{"cart.png": image("price-actual.png"), "till.png": image("price-actual.png"), "home.png": before} {
		if !bytes.Equal(must(os.ReadFile(filepath.Join(project, "baselines", name))), want) {
			t.Errorf("the baseline %s has the wrong image", name)
		}
	}
}

func TestAPortIsShortAndNeedsNoneOfTheCoresPackages(t *testing.T) {
	port := must(build.ImportDir(".", 0))
	for _, path := range port.Imports {
		if strings.HasPrefix(path, "stepglass/") && path != "stepglass/wasm/host" {
			t.Errorf("it imports %s", path)
		}
	}
	lines := 0
	for _, name := range port.GoFiles {
		lines += bytes.Count(must(os.ReadFile(name)), []byte("\n"))
	}
	if lines >= 200 {
		t.Errorf("it has %d lines", lines)
	}
}
