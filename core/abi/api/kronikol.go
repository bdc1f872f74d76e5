package api

import (
	"stepglass/core/export/identity"
	"stepglass/core/export/kronikol"
	"stepglass/core/export/kronikol/calls"
)

func kronikolOperations() []Operation {
	return []Operation{
		jsonOnly("identityHeaders", "Gives the HTTP headers that tie a request to a test.", identity.Headers),
		withBytes("kronikolRecords",
			"Gives an attempt's Kronikol records as two outputs of whole NDJSON lines: for the tests file, then for the capture file. "+
				"The inputs are the outputs of kronikolMaskCalls for that attempt.",
			kronikol.Records),
		withBytes("kronikolMaskCalls", "Gives HTTP calls as one output of NDJSON lines, named, masked and cut, and so fit to be stored.", calls.Mask),
		jsonOnly("kronikolSummary", "Gives the words that end a run, with its `kronikol ingest` command.", kronikol.Summarise),
	}
}
