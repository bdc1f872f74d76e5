package api

func screenshotOperations() []Operation {
	return []Operation{}
}
