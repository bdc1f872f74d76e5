package verdict

import (
	"slices"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// An identity has to survive the few pixels of a rounded corner that a browser draws differently from one page
// to the next. Those vary in shade, and hardly ever in whether they changed. So near the corners of a box,
// only the direction of a pixel's change counts, and faint pixels on their own do not count at all.
// That needs the pixels at hand: a change that is too large to copy keeps the hash of its exact pixels.
const (
	// Faint pixels away from any strong one are noise up to this number, and beyond it count exactly.
	maxStrayPixels = 2 * speckPixels
	strongGap      = 40
	// This many pixels of one colour in a row or a column are no part of a corner. A box has a line longer than a glyph's.
	lineLength, boxLineLength = 5, 16
	maxCornerRadius           = 16
	// A change up to this tall may be part of a word, which is followed this far to each side.
	maxTextHeight, maxWordReach = 64, 160
	// About that of a small letter.
	letterHeight = 8
	// A step between neighbouring pixels above this is ink.
	inkGap = 32
)

func identifyRegions(regions []region, pixels changedPixels) error {
	var budget cropBudget
	var before, after []*crop
	var cropped []*region
	for i := range regions[:min(len(regions), MaxRegions)] {
		box := regions[i].box
		if box.Height <= maxTextHeight+regionGap {
			box = raster.Box{X: box.X - maxWordReach, Y: box.Y - letterHeight, Width: box.Width + 2*maxWordReach, Height: box.Height + 2*letterHeight}
		}
		box = box.Intersect(raster.Box{Width: pixels.size().Width, Height: pixels.size().Height})
		if c := budget.crop(box); c != nil {
			before, after = append(before, c), append(after, &crop{box, raster.NewCanvas(box.Width, box.Height)})
			cropped = append(cropped, &regions[i])
		}
	}
	if err := fillCrops(pixels.before, before); err != nil {
		return err
	}
	if err := fillCrops(pixels.after, after); err != nil {
		return err
	}
	for i, r := range cropped {
		box := r.box
		box.X, box.Y = box.X-before[i].box.X, box.Y-before[i].box.Y
		e := edit{before[i].Canvas, after[i].Canvas, box}
		if core, isBox := e.core(); !core.Empty() {
			r.identity = kernel.Mix(e.identity(core, isBox), hashWordAround(e.before, core, isBox))
		}
	}
	return nil
}

// edit is a box in two crops.
type edit struct {
	before, after *raster.Canvas
	box           raster.Box
}

func (e edit) at(x, y int) colourPair {
	if x < e.box.X || x >= e.box.Right() || y < e.box.Y || y >= e.box.Bottom() {
		return colourPair{}
	}
	return colourPair{e.before.Pixels[y*e.before.Width+x], e.after.Pixels[y*e.after.Width+x]}
}

// eachChange visits the pixels that differ by more than rounding. A stray one is faint, and beside no strong one.
func (e edit) eachChange(visit func(x, y int, p colourPair, stray bool)) {
	columns := make([]int32, e.box.Width)
	for y := e.box.Y; y < e.box.Bottom(); y++ {
		for _, column := range kernel.Differing(e.before.Row(y)[e.box.X:e.box.Right()], e.after.Row(y)[e.box.X:], roundingGap, columns) {
			x := e.box.X + int(column)
			p := e.at(x, y)
			visit(x, y, p, !p.isStrong() && !e.isBesideStrong(x, y))
		}
	}
}

func (p colourPair) isStrong() bool {
	return p.from != p.to && kernel.Distance(p.from, p.to) > strongGap
}

// core spans the pixels that are not stray, and is empty if the whole change is faint.
func (e edit) core() (core raster.Box, isBox bool) {
	e.eachChange(func(x, y int, _ colourPair, stray bool) {
		if !stray {
			core = core.Union(raster.Box{X: x, Y: y, Width: 1, Height: 1})
			isBox = isBox || e.startsLine(x, y, boxLineLength)
		}
	})
	return core, isBox
}

func (e edit) identity(core raster.Box, isBox bool) (identity uint64) {
	isNearCorner := func(int, int) bool { return false }
	if isBox {
		isNearCorner = e.corners(core)
	}
	var pixels, strays uint64
	var lineColours []uint64
	weights, strayPixels := newPlaceWeights(e.box.Right()), 0
	weightsAreOf := -1
	e.eachChange(func(x, y int, p colourPair, stray bool) {
		if y != weightsAreOf {
			weightsAreOf = y
			weights.startRow(y)
		}
		switch weight := weights.of(x, x+1); {
		// In pale text, two letters may differ only by faint pixels.
		case stray && (isBox || gapBetween(core, raster.Box{X: x, Y: y, Width: 1, Height: 1}) >= letterHeight):
			strays, strayPixels = strays+p.hash()*weight, strayPixels+1
		case !isNearCorner(x, y):
			pixels += p.hash() * weight
		default:
			lighter := min(1, max(0, p.rise(0)+p.rise(8)+p.rise(16)))
			pixels += kernel.Mix(1, uint64(lighter)) * weight
			if e.startsLine(x, y, lineLength) {
				lineColours = append(lineColours, p.hash())
			}
		}
	})
	identity = placeless(pixels, core)
	if strayPixels > maxStrayPixels {
		identity = kernel.Mix(identity, placeless(strays, core))
	}
	slices.Sort(lineColours)
	for _, hash := range slices.Compact(lineColours) {
		identity = kernel.Mix(identity, hash)
	}
	return identity
}

// corners tells the pixels that are near both the core's top or bottom and the side of a box, in either image.
func (e edit) corners(core raster.Box) (isNear func(x, y int) bool) {
	radius := min(core.Height/4, maxCornerRadius)
	top, bottom := core.Y+radius, core.Bottom()-radius
	isSide := func(image *raster.Canvas, x int) bool {
		edges := 0
		for y := top; y < bottom; y++ {
			if row := image.Row(y); row[x] != row[x-1] {
				edges++
			}
		}
		return 4*edges >= 3*(bottom-top)
	}
	nearSide := make([]bool, core.Right())
	for x := core.X; x <= core.Right(); x++ {
		if x == core.X || x == core.Right() || isSide(e.before, x) || isSide(e.after, x) {
			for near := max(0, x-radius); near < min(len(nearSide), x+radius); near++ {
				nearSide[near] = true
			}
		}
	}
	return func(x, y int) bool { return (y < top || y >= bottom) && nearSide[x] }
}

func (e edit) isBesideStrong(x, y int) bool {
	return e.at(x-1, y).isStrong() || e.at(x+1, y).isStrong() || e.at(x, y-1).isStrong() || e.at(x, y+1).isStrong()
}

// startsLine reports whether a run of that many equal pixels starts here, to the right or downwards.
func (e edit) startsLine(x, y, length int) bool {
	p := e.at(x, y)
	for _, step := range [...]struct{ dx, dy int }{{1, 0}, {0, 1}} {
		equal := 0
		if e.at(x-step.dx, y-step.dy) == p {
			continue
		}
		for equal < length && e.at(x+equal*step.dx, y+equal*step.dy) == p {
			equal++
		}
		if equal == length {
			return true
		}
	}
	return false
}

// hashWordAround covers the ink that stayed beside a change, so that 9 → 0 in one price is not taken for 9 → 0 in another.
func hashWordAround(image *raster.Canvas, core raster.Box, isBox bool) (hash uint64) {
	if core.Height > maxTextHeight {
		return 0
	}
	rows, rightStart := core, core.Right()
	if !isBox {
		// An accent or a comma has its letter above or below it, and a letter its accent.
		reach := letterHeight
		if core.Height >= letterHeight {
			reach = min(letterHeight, core.Height/2)
		}
		rows, rightStart = core.Grow(reach).Intersect(raster.Box{Width: image.Width, Height: image.Height}), core.X+1
	}
	inkIn := func(x int) (ink uint64) {
		for y := rows.Y; y < rows.Bottom(); y++ {
			if row := image.Row(y); kernel.Distance(row[x], row[x-1]) > inkGap {
				ink = kernel.Mix(ink, uint64(y-core.Y))
			}
		}
		return ink
	}
	// Wide enough to pass a decimal point or the space after a currency.
	space := max(12, core.Height)
	for _, side := range []struct{ start, step int }{{core.X, -1}, {rightStart, 1}} {
		for x, blank := side.start, 0; x > 0 && x < image.Width && blank < space && abs(x-side.start) < maxWordReach-regionGap; x += side.step {
			if ink := inkIn(x); ink != 0 {
				hash, blank = kernel.Mix(hash+ink, uint64(x-core.X)), 0
			} else {
				blank++
			}
		}
	}
	return hash
}
