package api

func maskOperations() []Operation {
	return []Operation{}
}
