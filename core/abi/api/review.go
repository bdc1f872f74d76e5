package api

import (
	"stepglass/core/abi/fault"
	"stepglass/core/render/failure"
	"stepglass/core/snapshot/accept"
	"stepglass/core/snapshot/outcome"
	"stepglass/core/snapshot/playwright"
	"stepglass/core/snapshot/record"
	"stepglass/core/snapshot/review"
)

func reviewOperations() []Operation {
	const asksForFiles = " Inputs: the contents named in `known`."
	return []Operation{
		withInputs("observePlaywright", "Turns one attempt at a Playwright test into observations."+asksForFiles, playwright.Observe),
		withInputs("describeComparison", "Gives one comparison's finding, and its counts, causes, picture and links as text. Inputs: the expected "+
			"image (for an unstable page the previous one), the actual image and the diff; empty where there is none.", failure.Describe),
		jsonOnly("recordVideos", "Gives the recordings of one attempt, for its test's run record.", record.RecordVideos),
		withInputs("recordTest", "Gives a test's run record from its attempts."+asksForFiles, outcome.Record),
		withInputs("readRecord", "Opens and checks a run record. Input: the file. An error's message follows the file's name.", readRecord),
		withInputs("readRun", "Opens and checks a run's file. Input: the file. An error's message follows the file's name.", readRun),
		withInputs("reviewResults", "Gives the outcome of some records: each snapshot's state, its causes, and what `accept` would do."+asksForFiles, review.Of),
		jsonOnly("tallyAccept", "Gives the line that ends `accept`.", accept.Tally),
	}
}

func readRecord(request record.ReadRequest, inputs [][]byte) (record.Record, error) {
	if err := fault.CheckInputs(inputs, 1); err != nil {
		return record.Record{}, err
	}
	opened, err := record.Read(inputs[0])
	if request.WithoutRecordings {
		opened.Recordings = nil
	}
	return opened, err
}

func readRun(_ record.ReadRunRequest, inputs [][]byte) (record.Run, error) {
	if err := fault.CheckInputs(inputs, 1); err != nil {
		return record.Run{}, err
	}
	return record.ReadRun(inputs[0])
}
