package api

import (
	"stepglass/core/abi/fault"
	"stepglass/core/snapshot"
	"stepglass/core/snapshot/record"
	"stepglass/core/snapshot/review"
)

func reviewOperations() []Operation {
	return []Operation{
		jsonOnly("findSnapshots", "Finds the image snapshots among the attachments of one attempt at a test.", snapshot.Find),
		withInputs("describeSnapshot", "Gives the summary, verdict, picture and links of one snapshot. Inputs: the expected image "+
			"(for an unstable snapshot the previous one), the actual image and the diff; empty where there is none.", snapshot.Describe),
		jsonOnly("summarizeSnapshots", "Gives the lines that close a run.", snapshot.Summarize),
		jsonOnly("recordVideos", "Gives the recordings of one attempt, for its test's run record.", record.RecordVideos),
		withInputs("buildRecord", "Gives a test's run record. Inputs: the images that the request names.", record.Build),
		withInputs("readRecord", "Opens and checks a run record. Input: the file. An error's message follows the file's name.", readRecord),
		jsonOnly("listSnapshots", "Chooses and groups the snapshots of run records, and says which cannot be accepted.", review.List),
		withInputs("decideAccept", "Says whether to copy a snapshot's actual image over its baseline. "+
			"Input: the actual image's first 12 bytes, empty if it was not read.", review.Decide),
		jsonOnly("tallyAccept", "Gives the line that ends `accept`.", review.Tally),
		jsonOnly("stepSummary", "Gives the Markdown to append to GitHub's step summary.", review.StepSummary),
	}
}

func readRecord(request record.ReadRequest, inputs [][]byte) (record.Record, error) {
	if len(inputs) != 1 {
		return record.Record{}, fault.New(fault.BadRequest, "the operation takes 1 input, got %d", len(inputs))
	}
	opened, err := record.Read(inputs[0])
	if request.WithoutRecordings {
		opened.Recordings = nil
	}
	return opened, err
}
