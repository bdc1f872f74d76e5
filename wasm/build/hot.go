package build

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"stepglass/wasm/rewrite"
)

// marker, as a line of a function's comment under core/, makes that function and its closures hot.
const marker = "//stepglass:hot"

var quickMoves = map[string]string{"runtime.memmove": "main.move"}

// hot lists whole packages of ours, and functions of others', that profiles show the time to be in.
// Each costs its size again.
var hot = []rewrite.Choice{
	// Images.
	{Prefix: "hash/crc32.slicingUpdate"},
	{Prefix: "main.move"},
	{Prefix: "stepglass/core/image/align."},
	{Prefix: "stepglass/core/image/deflate."},
	{Prefix: "stepglass/core/image/kernel."},
	{Prefix: "stepglass/core/image/prefix."},
	{Prefix: "stepglass/core/image/pixeldiff."},
	{Prefix: "stepglass/core/image/verdict."},
	{Prefix: "stepglass/core/image/vp8l."},
	{Prefix: "stepglass/core/render/picture."},
	// Steps.
	{Prefix: "github.com/mailru/easyjson/jlexer.", Calls: quickMoves},
	{Prefix: "github.com/mailru/easyjson/jwriter.", Calls: quickMoves},
	{Prefix: "internal/bytealg.", Calls: quickMoves},
	{Prefix: "internal/strconv.readFloat"},
	{Prefix: "runtime.concatstrings", Calls: quickMoves},
	{Prefix: "runtime.slicebytetostring", Calls: quickMoves},
	{Prefix: "stepglass/core/export/kronikol.easyjson", Calls: quickMoves},
	{Prefix: "stepglass/core/steps/label.", Calls: quickMoves},
	{Prefix: "stepglass/core/steps/mask.", Calls: quickMoves},
	{Prefix: "stepglass/core/steps/step.", Calls: quickMoves},
}

// marked finds the functions that carry the marker.
func marked(root string) (choices []rewrite.Choice, err error) {
	tree := os.DirFS(root)
	err = fs.WalkDir(tree, "core", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") {
			return err
		}
		source, err := fs.ReadFile(tree, name)
		if err != nil || !bytes.Contains(source, []byte(marker)) {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments)
		if err != nil {
			return err
		}
		for _, declaration := range file.Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if ok && function.Doc != nil && slices.ContainsFunc(function.Doc.List, func(c *ast.Comment) bool { return c.Text == marker }) {
				choices = append(choices, rewrite.Choice{Prefix: "stepglass/" + path.Dir(name) + "." + linkedName(function)})
			}
		}
		return nil
	})
	return choices, err
}

func linkedName(function *ast.FuncDecl) string {
	if function.Recv == nil {
		return function.Name.Name
	}
	receiver := types.ExprString(function.Recv.List[0].Type)
	if strings.HasPrefix(receiver, "*") {
		receiver = "(" + receiver + ")"
	}
	return receiver + "." + function.Name.Name
}
