package kronikol

import (
	"stepglass/core/render/shell"
	"stepglass/core/render/text"
)

// Summarise gives the run's closing words, the last line of which is the command that draws the report.
func Summarise(run Run) (Summary, error) {
	command := []string{
		"kronikol", "ingest", shell.Path(run.TapsDir),
		"--tests", shell.Path(run.TestsFile), "--attachments-base", shell.Path(run.OutputDir),
	}
	for _, file := range run.CucumberMessages {
		command = append(command, "--cucumber-messages", shell.Path(file))
	}
	command = append(command, "-o", shell.Path(run.ReportDir))
	// Ids change with each run, so a tap's older lines would each become a passed scenario.
	command = append(command, "--run-window", "--clean-attachments")
	notes := ""
	if count := len(run.WithheldTraces); count > 0 {
		notes = "Kronikol: left out " + text.Count(count, "trace") + " with secrets, such as " + text.Printable(run.WithheldTraces[0]) + "\n"
	}
	if run.NoCalls {
		notes += "Kronikol: the diagrams have no HTTP calls. To record them, import test from stepglass/test and set use: { kronikol: { calls: true } }\n"
	}
	return Summary{
		notes + "Kronikol: recorded " + text.Count(run.Tests, "test") + ". To draw the report, run:\n  " + shell.Join(run.Shell, command...),
	}, nil
}
