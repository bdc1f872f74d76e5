package diffdeck

import (
	"fmt"

	"stepglass/core/render/shell"
	"stepglass/core/render/text"
	"stepglass/core/steps/mask"
)

const mostWarnings = 10

// Summarize words the end of a run. A problem that many videos share is told once.
func Summarize(tally Tally) (Summary, error) {
	var distinct []Problem
	counts := map[string]int{}
	secrets := mask.Known(tally.Secrets)
	for _, problem := range tally.Problems {
		problem.Subject, problem.Message = secrets.MaskName(problem.Subject), secrets.MaskName(problem.Message)
		if counts[problem.Message] == 0 {
			distinct = append(distinct, problem)
		}
		counts[problem.Message] += max(problem.Count, 1)
	}
	var summary Summary
	for _, problem := range distinct[:min(len(distinct), mostWarnings)] {
		warning := "DiffDeck: " + text.Printable(problem.Message)
		if others := counts[problem.Message] - 1; problem.Subject != "" && others > 0 {
			warning += fmt.Sprintf(` ("%s" and %d more)`, line(problem.Subject), others)
		} else if problem.Subject != "" {
			warning += ` ("` + line(problem.Subject) + `")`
		}
		summary.Warnings = append(summary.Warnings, warning)
	}
	if more := len(distinct) - mostWarnings; more > 0 {
		summary.Warnings = append(summary.Warnings, "DiffDeck: and "+text.Count(more, "other problem"))
	}

	done := fmt.Sprintf("%d uploaded", tally.Done)
	if tally.Writing {
		done = text.Count(tally.Done, "sidecar") + " written"
	}
	summary.Closing = []string{fmt.Sprintf("DiffDeck: %s, %d saved for later, %d skipped", done, tally.Saved, tally.Skipped)}
	listCommands := func(purpose, flags string) {
		for _, folder := range tally.Folders {
			command := text.Printable(tally.Program) + " upload " + shell.Quote(tally.Shell, shell.Path(folder)) + flags
			summary.Closing = append(summary.Closing, "  "+purpose+": "+command)
		}
	}
	if tally.Saved > tally.Unconfirmed {
		listCommands("To send what was saved", "")
	}
	if tally.Unconfirmed > 0 {
		summary.Closing = append(summary.Closing, "  Possibly delivered, so sent again only on request: "+text.Count(tally.Unconfirmed, "saved video"))
		listCommands("If DiffDeck does not show them", " --resend")
	}
	if tally.Taken > 0 {
		summary.Closing = append(summary.Closing, "  Taken by another stepglass process: "+text.Count(tally.Taken, "video"))
	}
	return summary, nil
}
