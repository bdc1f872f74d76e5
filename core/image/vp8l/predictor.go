package vp8l

const opaqueBlack = 0xff000000

// channels is a pixel with 16 bits for each channel, so that all four can be worked on at once.
type channels uint64

const (
	ones channels = 0x0001000100010001
	full          = 255 * ones
)

func spread(pixel uint32) channels { return (channels(pixel) | channels(pixel)<<24) & full }

func (c channels) pixel() uint32 { return uint32(c | c>>24) }

func mean(a, b channels) channels { return (a + b) >> 1 & full }

// clamp takes channels to which 256 was added.
func clamp(c channels) channels { return c&(c>>8&ones*255) | c>>9&ones*255 }

// gap is the sum of the channels' differences.
func gap(a, b channels) channels {
	difference := a + 256*ones - b
	negative := ^difference >> 8 & ones
	return ((difference^negative*255)&full + negative) * ones >> 48
}

// beyond goes on from a by half of the way from b, rounded towards a.
func beyond(a, b channels) channels {
	difference := a + 256*ones - b
	return clamp(a + 128*ones + (difference+^difference>>8&ones)>>1&full)
}

// predictor adds to each pixel a guess from its neighbours. Each tile has its own mode of guessing.
type predictor struct {
	modes *plane
	// above has one more pixel, since the last one's upper right neighbour is the first of its own row.
	above []uint32
}

func (p *predictor) undo(row []uint32, y int) []uint32 {
	const fromLeft = 1
	if y == 0 {
		row[0] = ((spread(row[0]) + spread(opaqueBlack)) & full).pixel()
		predict(fromLeft, row, p.above)
	} else {
		row[0] = ((spread(row[0]) + spread(p.above[0])) & full).pixel()
		p.above[len(row)] = row[0]
		modes, tileBits := p.modes.row(y>>p.modes.tileBits), p.modes.tileBits&31
		for first, next := 0, 0; first < len(modes); first = next {
			for next < len(modes) && modes[next] == modes[first] {
				next++
			}
			before := max(0, first<<tileBits-1)
			predict(modes[first]>>8&15, row[before:min(len(row), next<<tileBits)], p.above[before:])
		}
	}
	copy(p.above, row)
	return row
}

// predict finishes all of part but its first pixel, which is done. above starts over that one.
func predict(mode uint32, part, above []uint32) {
	left, top, right := spread(part[0]), spread(above[0]), spread(above[1])
	part = part[1:]
	above = above[2:][:len(part)]
	for x, residual := range part {
		corner := top
		top, right = right, spread(above[x])
		var guess channels
		switch mode {
		case 1:
			guess = left
		case 2:
			guess = top
		case 3:
			guess = right
		case 4:
			guess = corner
		case 5:
			guess = mean(mean(left, right), top)
		case 6:
			guess = mean(left, corner)
		case 7:
			guess = mean(left, top)
		case 8:
			guess = mean(corner, top)
		case 9:
			guess = mean(top, right)
		case 10:
			guess = mean(mean(left, corner), mean(top, right))
		case 11:
			if guess = top; left != corner {
				leftIsNearer := channels(int64(gap(top, corner)-gap(left, corner)) >> 63)
				guess ^= (top ^ left) & leftIsNearer
			}
		case 12:
			guess = clamp(left + top + 256*ones - corner)
		case 13:
			guess = beyond(mean(left, top), corner)
		default:
			guess = spread(opaqueBlack)
		}
		left = (guess + spread(residual)) & full
		part[x] = left.pixel()
	}
}
