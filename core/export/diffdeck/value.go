package diffdeck

import (
	"errors"
	"strconv"
	"strings"

	"github.com/mailru/easyjson/jlexer"
	"github.com/mailru/easyjson/jwriter"
)

// value is any JSON, so that what another tool put in a sidecar is sent on whole and in its order.
type value struct {
	kind kind
	// key is its name in the object around it.
	key string
	// text is a string's content, or the spelling of a number or a boolean.
	text     string
	children []value
}

type kind string

const (
	null    kind = ""
	object  kind = "an object"
	array   kind = "an array"
	str     kind = "a string"
	number  kind = "a number"
	boolean kind = "a boolean"
)

const deepestJSON = 100

// parseJSON gives the position of the first fault, or -1.
func parseJSON(data []byte) (root value, faultAt int) {
	lexer := jlexer.Lexer{Data: data}
	root = readValue(&lexer, 0)
	if lexer.Consumed(); lexer.Error() != nil {
		return value{}, lexer.GetPos()
	}
	return root, -1
}

func readValue(lexer *jlexer.Lexer, depth int) (v value) {
	switch token := lexer.CurrentToken(); {
	case depth > deepestJSON:
		lexer.AddError(errors.New("nested too deeply"))
	case token == jlexer.TokenString:
		return value{kind: str, text: lexer.UnsafeString()}
	case token == jlexer.TokenNumber:
		if v = (value{kind: number, text: string(lexer.Raw())}); !isJSONNumber(v.text) {
			lexer.AddError(errors.New("not a number"))
		}
	case token == jlexer.TokenBool:
		return value{kind: boolean, text: string(lexer.Raw())}
	case token == jlexer.TokenNull:
		lexer.Skip()
	case lexer.IsDelim('['):
		v.kind = array
		for lexer.Delim('['); !lexer.IsDelim(']'); lexer.WantComma() {
			v.children = append(v.children, readValue(lexer, depth+1))
		}
		lexer.Delim(']')
	default:
		v.kind = object
		for lexer.Delim('{'); !lexer.IsDelim('}'); lexer.WantComma() {
			key := lexer.UnsafeString()
			lexer.WantColon()
			member := readValue(lexer, depth+1)
			member.key = key
			v.children = append(v.children, member)
		}
		lexer.Delim('}')
	}
	return v
}

// isJSONNumber refuses what the lexer lets through and a server would not: 01, 1. and 1e.
func isJSONNumber(text string) bool {
	const digits = "0123456789"
	unsigned := strings.TrimPrefix(text, "-")
	rest := strings.TrimLeft(unsigned, digits)
	whole := len(unsigned) - len(rest)
	fraction, hasPoint := strings.CutPrefix(rest, ".")
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && (whole == 1 || whole > 1 && unsigned[0] != '0') &&
		(!hasPoint || strings.TrimLeft(fraction, digits) != fraction)
}

// member gives a null if there is none. Of two with one name the last counts, as in JavaScript.
func (v *value) member(key string) *value {
	for i := len(v.children) - 1; i >= 0 && v.kind == object; i-- {
		if v.children[i].key == key {
			return &v.children[i]
		}
	}
	return &value{}
}

func (v *value) write(w *jwriter.Writer) {
	switch v.kind {
	case null:
		w.RawString("null")
	case str:
		w.String(v.text)
	case number, boolean:
		w.RawString(v.text)
	case array, object:
		brackets := "[]"
		if v.kind == object {
			brackets = "{}"
		}
		w.RawByte(brackets[0])
		for i := range v.children {
			if i > 0 {
				w.RawByte(',')
			}
			if v.kind == object {
				w.String(v.children[i].key)
				w.RawByte(':')
			}
			v.children[i].write(w)
		}
		w.RawByte(brackets[1])
	}
}
