package api

import (
	"stepglass/core/export/identity"
	"stepglass/core/export/kronikol"
)

func kronikolOperations() []Operation {
	return []Operation{
		jsonOnly("identityHeaders", "Gives the HTTP headers that tie a request to a test.", identity.Headers),
		withBytes("kronikolRecords",
			"Gives an attempt's Kronikol records as two outputs of whole NDJSON lines: for the tests file, then for the capture file.",
			kronikol.Records),
		jsonOnly("kronikolSummary", "Gives the words that end a run, with its `kronikol ingest` command.", kronikol.Summarise),
	}
}
