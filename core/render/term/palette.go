package term

// xterm's 256 colours: 16 that themes change and we avoid, a 6×6×6 cube, and 24 greys.
const firstInCube, firstGrey = 16, 232

var cubeLevels = [6]int{0, 95, 135, 175, 215, 255}

func channels(pixel uint32) (r, g, b int) {
	return int(pixel & 255), int(pixel >> 8 & 255), int(pixel >> 16 & 255)
}

func paletteChannels(index int) (r, g, b int) {
	if index >= firstGrey {
		grey := 8 + 10*(index-firstGrey)
		return grey, grey, grey
	}
	index -= firstInCube
	return cubeLevels[index/36], cubeLevels[index/6%6], cubeLevels[index%6]
}

func nearestInPalette(pixel uint32) int {
	r, g, b := channels(pixel)
	level := func(value int) int {
		if value < 115 {
			return value/48 - value/96
		}
		return (value - 35) / 40
	}
	distance := func(index int) int {
		pr, pg, pb := paletteChannels(index)
		return (r-pr)*(r-pr) + (g-pg)*(g-pg) + (b-pb)*(b-pb)
	}
	cube := firstInCube + 36*level(r) + 6*level(g) + level(b)
	if grey := firstGrey + max(0, min(23, (r+g+b-9)/30)); distance(grey) < distance(cube) {
		return grey
	}
	return cube
}
