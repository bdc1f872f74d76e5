// Package schema describes the operations' JSON from the Go types, with their comments,
// so that TypeScript's types and the reference cannot drift from them.
package schema

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"reflect"
	"strings"

	"stepglass/core/abi/api"
	"stepglass/core/abi/fault"
)

// declaration is a named JSON type: an object with fields, or a string with a fixed set of values.
type declaration struct {
	pkg, name, doc string
	fields         []member
	values         []member
}

type member struct {
	name, jsonType, doc string
	optional            bool
}

// Schema is every operation, and every type that one reaches, in order of first use.
type Schema struct {
	operations   []operation
	declarations []*declaration

	seen    map[reflect.Type]bool
	sources map[string]*ast.File
	err     error
}

type operation struct{ name, doc, request, response string }

// Read must run at the repository's root, where it finds the comments in each package's wire.go.
func Read() (*Schema, error) {
	s := &Schema{seen: map[reflect.Type]bool{}, sources: map[string]*ast.File{}}
	s.typeName(reflect.TypeFor[fault.Error]())
	for _, op := range api.Operations() {
		s.operations = append(s.operations, operation{
			op.Name, op.Doc, s.typeName(reflect.TypeOf(op.Request)), s.typeName(reflect.TypeOf(op.Response)),
		})
	}
	return s, s.err
}

// typeName spells a type the way TypeScript does, and declares it on first sight.
func (s *Schema) typeName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return s.typeName(t.Elem())
	case reflect.Slice, reflect.Array:
		return s.typeName(t.Elem()) + "[]"
	case reflect.Map:
		return "Record<string, " + s.typeName(t.Elem()) + ">"
	case reflect.Bool:
		return "boolean"
	case reflect.String, reflect.Struct:
		if t.PkgPath() == "" {
			return "string"
		}
		s.declare(t)
		return t.String()
	case reflect.Float32, reflect.Float64:
		return "number"
	default:
		return "integer"
	}
}

func (s *Schema) declare(t reflect.Type) {
	if s.seen[t] {
		return
	}
	s.seen[t] = true
	d := &declaration{pkg: path.Base(t.PkgPath()), name: t.Name()}
	s.declarations = append(s.declarations, d)
	d.doc = s.comments(t)[""]
	if t.Kind() == reflect.Struct {
		d.fields = s.fields(t)
	} else {
		d.values = constants(s.source(t), t.Name())
	}
}

func (s *Schema) fields(t reflect.Type) (fields []member) {
	comments := s.comments(t)
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case !field.IsExported() || name == "-":
		case field.Anonymous && name == "":
			fields = append(fields, s.fields(field.Type)...)
		default:
			m := member{name, s.typeName(field.Type), comments[field.Name], options == "omitempty"}
			if field.Type.Kind() == reflect.Pointer && !m.optional {
				m.jsonType += " | null"
			}
			fields = append(fields, m)
		}
	}
	return fields
}

func (s *Schema) source(t reflect.Type) *ast.File {
	if s.sources[t.PkgPath()] == nil {
		name := filepath.Join(strings.TrimPrefix(t.PkgPath(), "stepglass/"), "wire.go")
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			s.err, file = err, &ast.File{Name: &ast.Ident{}}
		}
		s.sources[t.PkgPath()] = file
	}
	return s.sources[t.PkgPath()]
}

// comments gives a type's comments by field name, and its own under "".
func (s *Schema) comments(t reflect.Type) map[string]string {
	found := map[string]string{}
	for node := range ast.Preorder(s.source(t)) {
		group, ok := node.(*ast.GenDecl)
		if !ok || group.Tok != token.TYPE || group.Specs[0].(*ast.TypeSpec).Name.Name != t.Name() {
			continue
		}
		found[""] = oneLine(group.Doc)
		if object, ok := group.Specs[0].(*ast.TypeSpec).Type.(*ast.StructType); ok {
			for _, field := range object.Fields.List {
				for _, name := range field.Names {
					found[name.Name] = strings.TrimSpace(oneLine(field.Doc) + " " + oneLine(field.Comment))
				}
			}
		}
	}
	return found
}

func constants(file *ast.File, typeName string) (values []member) {
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok {
			if declared, ok := spec.Type.(*ast.Ident); ok && declared.Name == typeName {
				values = append(values, member{name: spec.Values[0].(*ast.BasicLit).Value, doc: oneLine(spec.Doc)})
			}
		}
	}
	return values
}

func oneLine(comment *ast.CommentGroup) string {
	return strings.Join(strings.Fields(comment.Text()), " ")
}
