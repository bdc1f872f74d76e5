package api

import (
	"errors"

	"github.com/mailru/easyjson/jlexer"
	"github.com/mailru/easyjson/jwriter"

	"stepglass/core/abi/fault"
)

// Operation is one row of the table.
type Operation struct {
	Name string
	// Doc says what it does, and what the raw inputs and outputs are.
	Doc string
	// Request and Response are zero values, from which TypeScript's types and the reference are made.
	Request, Response any

	run func(request []byte, inputs [][]byte) (response []byte, outputs [][]byte, err error)
}

type encodable interface{ MarshalEasyJSON(*jwriter.Writer) }

type decodable[T any] interface {
	*T
	UnmarshalEasyJSON(*jlexer.Lexer)
}

// withBytes makes an operation that takes or gives raw bytes beside its JSON.
func withBytes[Req any, Res encodable, P decodable[Req]](
	name, doc string, run func(Req, [][]byte) (Res, [][]byte, error),
) Operation {
	return Operation{
		Name: name, Doc: doc, Request: *new(Req), Response: *new(Res),
		run: func(json []byte, inputs [][]byte) ([]byte, [][]byte, error) {
			var request Req
			lexer := jlexer.Lexer{Data: json}
			P(&request).UnmarshalEasyJSON(&lexer)
			if refusal, ok := errors.AsType[*fault.Error](lexer.Error()); ok {
				return nil, nil, refusal
			}
			if lexer.Error() != nil {
				// The lexer's own message quotes the request, which can hold typed passwords.
				return nil, nil, fault.New(fault.BadRequest, "the request is not the JSON that %s takes (at byte %d)", name, lexer.GetPos())
			}
			response, outputs, err := run(request, inputs)
			if err != nil {
				return nil, nil, err
			}
			return encode(response), outputs, nil
		},
	}
}

// withInputs makes an operation that takes raw bytes and gives only JSON.
func withInputs[Req any, Res encodable, P decodable[Req]](name, doc string, run func(Req, [][]byte) (Res, error)) Operation {
	return withBytes[Req, Res, P](name, doc, func(request Req, inputs [][]byte) (Res, [][]byte, error) {
		response, err := run(request, inputs)
		return response, nil, err
	})
}

// jsonOnly makes an operation with no raw bytes.
func jsonOnly[Req any, Res encodable, P decodable[Req]](name, doc string, run func(Req) (Res, error)) Operation {
	return withInputs[Req, Res, P](name, doc, func(request Req, _ [][]byte) (Res, error) { return run(request) })
}

func encode(value encodable) []byte {
	writer := jwriter.Writer{Flags: jwriter.NilSliceAsEmpty | jwriter.NilMapAsEmpty, NoEscapeHTML: true}
	value.MarshalEasyJSON(&writer)
	return writer.Buffer.BuildBytes()
}
