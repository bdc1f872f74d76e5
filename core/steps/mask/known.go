package mask

// Known hides these secrets, credentials in URLs and whatever looks like a token. It leaves other typed text alone.
func Known(secrets []string) *Secrets {
	var c Collector
	for _, secret := range secrets {
		c.Typed(secret)
	}
	return c.Secrets()
}
