package api

import (
	"github.com/mailru/easyjson/jlexer"

	"stepglass/core/abi/fault"
	"stepglass/core/cause/pagemap"
	"stepglass/core/cause/pagemap/take"
	"stepglass/core/image/raster"
)

func pageMapOperations() []Operation {
	return []Operation{
		withBytes("embedPageMap", "Puts a page map in a screenshot. Inputs: the PNG or WebP image, and what was collected as JSON, "+
			"unless the request has it. Output, unless there is a note: the new file.", embedPageMap),
	}
}

func embedPageMap(request pagemap.EmbedRequest, inputs [][]byte) (pagemap.Embedded, [][]byte, error) {
	if len(inputs) == 2 {
		lexer := jlexer.Lexer{Data: inputs[1]}
		request.Collected = &pagemap.Collected{}
		if request.Collected.UnmarshalEasyJSON(&lexer); lexer.Error() != nil {
			request.Collected = nil
		}
	}
	if len(inputs) == 0 || request.Collected == nil {
		return pagemap.Embedded{}, nil, fault.New(fault.BadRequest, "the operation takes an image, and what was collected in its page")
	}
	image, err := raster.Open("the screenshot", inputs[0])
	if err != nil {
		return pagemap.Embedded{}, nil, err
	}
	embedded, file, err := take.Embed(request, inputs[0], image.Size())
	if file == nil {
		return embedded, nil, err
	}
	return embedded, [][]byte{file}, err
}
