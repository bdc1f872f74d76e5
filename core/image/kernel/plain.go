package kernel

import "math/bits"

func unfilterPlain(filter byte, filtered []byte, above, out []uint32) {
	channels := len(filtered) / len(out)
	var left, corner uint32
	for x := range out {
		var pixel uint32
		for channel := range channels {
			shift := 8 * channel
			predicted := predict(filter, int(uint8(left>>shift)), int(uint8(above[x]>>shift)), int(uint8(corner>>shift)))
			pixel |= uint32(filtered[x*channels+channel]+uint8(predicted)) << shift
		}
		if channels == 3 {
			pixel |= Opaque
		}
		out[x], left, corner = pixel, pixel, above[x]
	}
}

func predict(filter byte, left, up, corner int) int {
	switch filter {
	case FilterSub:
		return left
	case FilterUp:
		return up
	case FilterAverage:
		return (left + up) / 2
	case FilterPaeth:
		estimate, nearest := left+up-corner, left
		for _, candidate := range [...]int{up, corner} {
			if distance(estimate, candidate) < distance(estimate, nearest) {
				nearest = candidate
			}
		}
		return nearest
	}
	return 0
}

func distance(a, b int) int { return max(a-b, b-a) }

// Distance is the largest difference between two pixels in any channel.
func Distance(p, q uint32) int {
	return max(distance(int(p&255), int(q&255)), distance(int(p>>8&255), int(q>>8&255)),
		distance(int(p>>16&255), int(q>>16&255)), distance(int(p>>24), int(q>>24)))
}

func countMarksPlain(row []uint32) (red, yellow int) {
	for _, pixel := range row {
		switch pixel {
		case Red:
			red++
		case Yellow:
			yellow++
		}
	}
	return red, yellow
}

// differingPlain starts at column from, with found columns already listed.
func differingPlain(a, b []uint32, tolerance uint8, columns []int32, from, found int) int {
	for x := from; x < len(a); x++ {
		if p, q := a[x], b[x]; p != q && (p&q < Opaque || Distance(p, q) > int(tolerance)) {
			columns[found] = int32(x)
			found++
		}
	}
	return found
}

func hashLanesPlain(row []uint32) (lanes [block]uint32) {
	for x, pixel := range row {
		lanes[x%block] = bits.RotateLeft32(lanes[x%block]+pixel*hashPrime2+1, 13) * hashPrime1
	}
	return lanes
}

func equalNeighboursPlain(above, row, below []uint32, x int) uint32 {
	// The pixel itself is met too.
	count := -1
	if x == 0 || x == len(row)-1 || above == nil || below == nil {
		count++
	}
	for _, line := range [...][]uint32{above, row, below} {
		for at := max(0, x-1); at < min(len(line), x+2); at++ {
			if line[at] == row[x] {
				count++
			}
		}
	}
	return uint32(count)
}
