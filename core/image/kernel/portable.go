//go:build !(wasm && goexperiment.simd)

package kernel

func unfilter(filter byte, filtered []byte, above, out []uint32) {
	unfilterPlain(filter, filtered, above, out)
}

func skipEqual(_, _ []byte) int { return 0 }

func countMarks(row []uint32) (red, yellow int) { return countMarksPlain(row) }

func differing(a, b []uint32, tolerance uint8, columns []int32) int {
	return differingPlain(a, b, tolerance, columns, 0, 0)
}

func hashLanes(row []uint32) [block]uint32 { return hashLanesPlain(row) }

func equalNeighboursInside(_, _, _, _ []uint32) int { return 0 }
