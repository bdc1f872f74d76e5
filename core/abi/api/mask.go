package api

import (
	"stepglass/core/steps/mask"
	"stepglass/core/steps/step"
)

func maskOperations() []Operation {
	return []Operation{
		jsonOnly("findSecrets", "Gives the secrets and the other typed text that tests and source files show.", step.FindSecrets),
		jsonOnly("maskTexts", "Hides secrets in texts for a terminal, and keeps their colours.", mask.MaskTexts),
		jsonOnly("findSpellings", "Gives the secrets that stand in each text.", mask.FindSpellings),
		withInputs("checkTrace", "Says whether a test handled a secret. The input is its trace's zip file.", step.CheckTrace),
	}
}
