package prefix

import "slices"

// Lengths gives each symbol that has a count the length of its code, by Huffman's method. At least two must have one.
func Lengths(counts []int) []uint8 {
	// A leaf is its count above its symbol, so that leaves sort as numbers.
	var leaves []int
	for symbol, count := range counts {
		if count > 0 {
			leaves = append(leaves, count<<16|symbol)
		}
	}
	slices.Sort(leaves)
	// Coarser counts give a flatter tree.
	depths := leafDepths(leaves, 0)
	for coarseness := 1; slices.Max(depths) > MaxLength; coarseness++ {
		depths = leafDepths(leaves, coarseness)
	}
	lengths := make([]uint8, len(counts))
	for i, leaf := range leaves {
		lengths[leaf&0xffff] = uint8(depths[i])
	}
	return lengths
}

// leafDepths joins the two lightest nodes until one is left. The joined ones come out in order of weight,
// so the lightest is always the first leaf or the first joined node that is still free.
func leafDepths(leaves []int, coarseness int) []int {
	weights, parents := make([]int, 2*len(leaves)-1), make([]int, 2*len(leaves)-1)
	for i, leaf := range leaves {
		weights[i] = max(1, leaf>>16>>coarseness)
	}
	leaf, joined := 0, len(leaves)
	for parent := len(leaves); parent < len(weights); parent++ {
		for range 2 {
			lightest := &joined
			if leaf < len(leaves) && (joined == parent || weights[leaf] <= weights[joined]) {
				lightest = &leaf
			}
			weights[parent], parents[*lightest] = weights[parent]+weights[*lightest], parent
			*lightest++
		}
	}
	depths := make([]int, len(weights))
	for node := len(depths) - 2; node >= 0; node-- {
		depths[node] = depths[parents[node]] + 1
	}
	return depths[:len(leaves)]
}

// Codes gives each symbol's code as its entry's value, ready to be written.
func Codes(lengths []uint8) []Entry {
	codes, code := make([]Entry, len(lengths)), 0
	for wanted := uint8(1); wanted <= MaxLength; wanted++ {
		for symbol, length := range lengths {
			if length == wanted {
				codes[symbol] = Meaning(firstBitLowest(code)) | Entry(length)
				code += 1 << (MaxLength - length)
			}
		}
	}
	return codes
}
