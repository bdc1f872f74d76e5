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
)

// marker, as a line of a function's comment under core/, makes that function and its closures hot.
const marker = "//stepglass:hot"

// hot lists whole packages of ours, and functions of others', that profiles show the time to be in.
// Each is the start of a name, and each function costs its size again.
var hot = []string{
	// Images.
	"hash/crc32.slicingUpdate",
	"stepglass/core/image/align.",
	"stepglass/core/image/deflate.",
	"stepglass/core/image/kernel.",
	"stepglass/core/image/prefix.",
	"stepglass/core/image/pixeldiff.",
	"stepglass/core/image/verdict.",
	"stepglass/core/image/vp8l.",
	"stepglass/core/render/picture.",
	// Steps.
	"github.com/mailru/easyjson/jlexer.",
	"github.com/mailru/easyjson/jwriter.",
	"internal/bytealg.",
	"internal/strconv.readFloat",
	"runtime.concatstrings",
	"runtime.slicebytetostring",
	"stepglass/core/export/kronikol.easyjson",
	"stepglass/core/steps/label.",
	"stepglass/core/steps/mask.",
	"stepglass/core/steps/step.",
}

// marked finds the functions that carry the marker.
func marked(root string) (names []string, err error) {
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
				names = append(names, "stepglass/"+path.Dir(name)+"."+linkedName(function))
			}
		}
		return nil
	})
	return names, err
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
