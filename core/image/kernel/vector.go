package kernel

// tiles has, for each period below 16, the byte that belongs at each place of a vector, and then the largest
// whole number of periods that a vector holds, in bytes.
var tiles = func() (all [16]struct {
	order [16]int8
	step  int
}) {
	for period := 1; period < len(all); period++ {
		for at := range 16 {
			all[period].order[at] = int8(at % period)
		}
		all[period].step = 16 - 16%period
	}
	return all
}()
