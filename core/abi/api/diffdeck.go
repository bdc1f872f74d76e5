package api

import "stepglass/core/export/diffdeck"

func diffdeckOperations() []Operation {
	return []Operation{
		withBytes("diffdeckSidecars",
			"Describes a test's videos for DiffDeck. The raw outputs are their sidecar files, in the request's order.",
			diffdeck.Sidecars),
		withBytes("diffdeckForm",
			"Checks a sidecar, the one raw input, and makes its upload's body. The two raw outputs go before and after the video's bytes.",
			diffdeck.WrapVideo),
		jsonOnly("diffdeckDecision", "Says what to do with a video after an attempt to upload it, and when uploads may go on.", diffdeck.Decide),
		jsonOnly("diffdeckSummary", "Words what became of a run's videos.", diffdeck.Summarize),
	}
}
