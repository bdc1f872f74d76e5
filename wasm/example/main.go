// Command example is a small port of stepglass. It compares a folder of screenshots with a folder of baselines, leaves
// a record of each change, sums them up by cause, and accepts one cause. docs/ports.md walks through it.
package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"

	"github.com/tetratelabs/wazero"

	"stepglass/wasm/host"
)

// object is JSON that this port builds or carries, and need not understand.
type object = map[string]any

var core *host.Core

func main() {
	module := flag.String("module", "dist/core.wasm", "path of the module")
	cache := flag.String("cache", ".cache/wazero", "`folder` that keeps the compiled module")
	cause := flag.String("accept", "", "accept the screenshots that have only this `cause`")
	if flag.Parse(); flag.NArg() != 3 {
		log.Fatal("usage: example [flags] <baselines> <screenshots> <results>, as folders inside the working directory")
	}
	config := wazero.NewRuntimeConfig().WithCompilationCache(must(wazero.NewCompilationCacheWithDir(*cache)))
	core = must(host.Load(context.Background(), must(os.ReadFile(*module)), config))

	check(os.MkdirAll(flag.Arg(2), 0o755))
	project, results := realPath("."), realPath(flag.Arg(2))
	var sources []object
	for _, entry := range must(os.ReadDir(flag.Arg(1))) {
		name := entry.Name()
		baseline := must(filepath.Rel(project, realPath(filepath.Join(flag.Arg(0), name))))
		if observation := observe(name, baseline, filepath.Join(flag.Arg(1), name), results); observation != nil {
			sources = append(sources, object{"folder": results, "record": record(name, observation, results)})
		}
	}
	review(sources, project, *cause)
}

// observe compares one screenshot with its baseline. It gives nil for a pass, which here is no changed pixel.
func observe(name, baseline, screenshot, results string) object {
	actual := must(os.ReadFile(screenshot))
	observation := object{"name": name, "result": "missing", "baseline": filepath.ToSlash(baseline), "actual": name, "actualSha256": hash(actual)}
	expected, err := os.ReadFile(baseline)
	if !errors.Is(err, fs.ErrNotExist) {
		check(err)
		observation["result"], observation["baselineSha256"] = "differs", hash(expected)
	}
	var described struct {
		Text    string
		Finding object
	}
	request := object{"observation": observation, "terminal": object{}, "inputs": []object{{}, {}, {"absent": true}}}
	call("describeComparison", request, &described, expected, actual, nil)
	if described.Finding["change"] != nil && described.Finding["causes"] == nil {
		return nil
	}
	fmt.Print(name, "\n", described.Text)
	check(os.WriteFile(filepath.Join(results, name), actual, 0o644))
	maps.Copy(observation, described.Finding)
	return observation
}

// record stores the one attempt of a test that takes one screenshot.
func record(name string, observation object, results string) json.RawMessage {
	test := object{"id": name, "file": "example", "line": 1, "titles": []string{name}}
	attempt := object{"test": test, "ending": "failed", "observed": true, "observations": []object{observation}}
	var recorded struct{ Record json.RawMessage }
	callWithDisk("recordTest", object{"attempts": []object{attempt}, "folder": results}, &recorded)
	check(os.WriteFile(filepath.Join(results, "stepglass-"+hash([]byte(name))[:20]+".json"), recorded.Record, 0o644))
	return recorded.Record
}

// review prints the digest or, given a cause, makes the copies that the core allows.
func review(sources []object, project, cause string) {
	request := object{"sources": sources, "checkout": object{"repository": project, "package": project, "workingDir": project}}
	if cause != "" {
		request["choice"] = object{"causes": []string{cause}}
	}
	var reviewed struct {
		Digest string
		Chosen struct {
			Snapshots       []int
			Problems, Notes []string
		}
		Snapshots []struct {
			Name, Refusal string
			Copy          *struct{ From, FromSha256, To, ToSha256 string }
		}
	}
	callWithDisk("reviewResults", request, &reviewed)
	fmt.Print("\n", reviewed.Digest)
	for _, line := range append(reviewed.Chosen.Problems, reviewed.Chosen.Notes...) {
		fmt.Println(line)
	}
	for _, index := range reviewed.Chosen.Snapshots {
		snapshot := reviewed.Snapshots[index]
		if snapshot.Copy == nil {
			fmt.Println("left", snapshot.Name, snapshot.Refusal)
			continue
		}
		from, to := must(os.ReadFile(snapshot.Copy.From)), lookAt(snapshot.Copy.To)
		if hash(from) != snapshot.Copy.FromSha256 || to.SHA256 != snapshot.Copy.ToSha256 {
			log.Fatalf("%s has changed just now", snapshot.Name)
		}
		check(os.WriteFile(snapshot.Copy.To, from, 0o644))
		fmt.Println("accepted", snapshot.Name)
	}
}

func call(operation string, request object, answer any, inputs ...[]byte) {
	response := must(core.Call(context.Background(), operation, must(json.Marshal(request)), inputs...))
	check(json.Unmarshal(response.JSON, answer))
}

// callWithDisk calls an operation until it has all that it needs to know of the disk.
// Only the search for unused baselines asks for folders, so this port lists none.
func callWithDisk(operation string, request object, answer any) {
	files, names, contents := map[string]file{}, []string{}, [][]byte{}
	for {
		request["known"] = object{"files": files, "contents": names}
		var whole json.RawMessage
		var asked struct {
			Needs *struct{ Files, Contents []string }
		}
		call(operation, request, &whole, contents...)
		if check(json.Unmarshal(whole, &asked)); asked.Needs == nil {
			check(json.Unmarshal(whole, answer))
			return
		}
		for _, path := range asked.Needs.Files {
			files[path] = lookAt(path)
		}
		for _, path := range asked.Needs.Contents {
			content, _ := os.ReadFile(path) // One that cannot be read is sent empty.
			names, contents = append(names, path), append(contents, content)
		}
	}
}

type file struct {
	Path    string `json:"path"`
	Exists  bool   `json:"exists"`
	SHA256  string `json:"sha256"`
	Head    string `json:"head"`
	Problem string `json:"problem"`
}

func lookAt(path string) file {
	content, err := os.ReadFile(path)
	found := file{Path: realPath(path), Exists: !errors.Is(err, fs.ErrNotExist)}
	if err == nil {
		found.SHA256, found.Head = hash(content), fmt.Sprintf("%x", content[:min(len(content), 32)])
	} else if found.Exists {
		found.Problem = "cannot be read"
	}
	return found
}

// realPath is where a file is or would be, once all links are followed.
func realPath(path string) string {
	path = must(filepath.Abs(path))
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		real = filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
	}
	return filepath.ToSlash(real)
}

func hash(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
