package api

func pageMapOperations() []Operation {
	return []Operation{}
}
