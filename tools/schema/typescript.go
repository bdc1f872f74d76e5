package schema

import (
	"fmt"
	"strings"
)

// TypeScript gives one namespace per Go package, and the table of operations.
func (s *Schema) TypeScript() string {
	var out strings.Builder
	out.WriteString("// Generated from the Go types by tools/build. Do not edit.\n\ntype integer = number;\n\nexport interface Operations {\n")
	for _, op := range s.operations {
		fmt.Fprintf(&out, "%s  %s: { request: %s; response: %s };\n", jsDoc("  ", op.doc), op.name, op.request, op.response)
	}
	out.WriteString("}\n")
	for _, d := range s.declarations {
		fmt.Fprintf(&out, "\nexport declare namespace %s {\n%s", d.pkg, jsDoc("  ", d.doc))
		if d.values != nil {
			names := make([]string, len(d.values))
			for i, value := range d.values {
				names[i] = value.name
			}
			fmt.Fprintf(&out, "  type %s = %s;\n}\n", d.name, strings.Join(names, " | "))
			continue
		}
		fmt.Fprintf(&out, "  interface %s {\n", d.name)
		for _, field := range d.fields {
			if field.optional {
				field.name, field.jsonType = field.name+"?", field.jsonType+" | undefined"
			}
			// The namespace `record` has a Record of its own.
			field.jsonType = strings.ReplaceAll(field.jsonType, "Record<", "globalThis.Record<")
			fmt.Fprintf(&out, "%s    %s: %s;\n", jsDoc("    ", field.doc), field.name, field.jsonType)
		}
		out.WriteString("  }\n}\n")
	}
	return out.String()
}

func jsDoc(indent, text string) string {
	if text == "" {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(text, "*/", "*\\/") + " */\n"
}
