package check

import (
	"stepglass/core/cause/frommaps/edits"
	"stepglass/core/cause/pagemap"
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

const (
	oldImage, newImage = 0, 1
	// nearRows is how far above and below a pixel its neighbours are looked at.
	nearRows = 2
	// Anti-aliasing that is done anew changes a channel by at most this.
	smoothingGap = 40
)

// segment is a stretch of a row with one allowance and one move.
type segment struct {
	from, to, dx, dy int
	*allowance
}

type scan struct {
	*edits.List
	*rows
	boxes    *boxes
	old, new *layers
	result   *Result
	steps    int

	// fates and leads are by new item and new stack, and partners by old item.
	fates      []fate
	leads      []int32
	partners   []int32
	acting     []int32
	allowances map[[2]int32]*allowance
	allowed    []*allowance
	leftovers  map[int32]*Leftover
	columns    []int32
	// reflowed is set once a pixel has changed because something moved.
	reflowed bool
}

func newScan(list *edits.List, boxes *boxes, expected, actual raster.Image, result *Result) (s *scan, err error) {
	s = &scan{
		List: list, rows: newRows(expected, actual), boxes: boxes, result: result, reflowed: expected.Size() != actual.Size(),
		allowances: map[[2]int32]*allowance{}, leftovers: map[int32]*Leftover{}, columns: make([]int32, actual.Size().Width),
	}
	if s.old, err = newLayers(list.Old, expected.Size(), &s.steps); err != nil {
		return nil, err
	}
	if s.new, err = newLayers(list.New, actual.Size(), &s.steps); err != nil {
		return nil, err
	}
	s.leads = make([]int32, len(s.new.stacks))
	s.findActing()
	s.pairItems()
	return s, nil
}

// sourceRows gives, by new row, the first old row that it or a later one needs, and the last that it or an earlier one does.
func (s *scan) sourceRows() (first, last []int) {
	height := s.new.size.Height
	first, last = make([]int, height+1), make([]int, height+1)
	down, up := make([]int, height+1), make([]int, height+1)
	for i := range s.fates {
		f, box := &s.fates[i], s.new.Items[i].Box
		low, high := f.dy, f.dy
		if s.stretchesForeign(int32(i)) {
			grown := s.New.Pixels(s.new.Items[i].Place).Height - s.Old.Pixels(s.old.Items[f.partner].Place).Height
			low, high = low+min(0, grown), high+max(0, grown)
		}
		for y := box.Y; y < box.Bottom() && (low != 0 || high != 0) && s.steps <= maxSteps; y++ {
			down[y], up[y] = max(down[y], high), min(up[y], low)
		}
		s.steps += box.Height / 8
	}
	first[height] = height
	for y := height - 1; y >= 0; y-- {
		first[y], last[y] = min(first[y+1], y-down[y]), y-up[y]
	}
	return first, last
}

func (s *scan) run() error {
	first, last := s.sourceRows()
	var segments []segment
	for y, end := 0, 0; y < s.new.size.Height; y++ {
		if err := s.reach(last[y] + nearRows); err != nil {
			return err
		}
		// Most rows of most pairs are equal, with nothing moved.
		if first[y] < y || last[y] > y || s.firstChange[y] < s.width {
			if y >= end {
				segments, end = s.segmentsAt(y, segments[:0])
			}
			if s.steps += len(segments) / 4; s.steps > maxSteps {
				return edits.ErrTooComplex
			}
			s.checkRow(y, segments)
		}
		s.release(oldImage, first[y+1]-nearRows)
		s.release(newImage, y+1-nearRows)
	}
	for y := s.read; y < len(s.firstChange); y++ {
		if err := s.reach(y); err != nil {
			return err
		}
		s.release(oldImage, y)
	}
	for _, a := range s.allowed {
		s.settle(a)
	}
	return nil
}

// settle credits the edits of an allowance that was needed.
func (s *scan) settle(a *allowance) {
	if a.used == 0 {
		return
	}
	s.reflowed = s.reflowed || a.reflowed || a.backdropMoved
	for _, group := range [][]*edits.Edit{a.redrawn, a.tinted} {
		for _, edit := range group {
			s.result.Painted[edit] += a.used
		}
	}
}

// segmentsAt gives a row's segments, and the first row below for which they do not hold.
func (s *scan) segmentsAt(y int, segments []segment) ([]segment, int) {
	spans, end := s.new.bandAt(y)
	for i, current := range spans[:len(spans)-1] {
		lead := s.leadOf(current.stack)
		f := &s.fates[lead]
		x, right, oldY := int(current.x), int(spans[i+1].x), y-f.dy
		add := func(to int, oldStack int32) {
			if to = min(to, right); to > x {
				segments, x = append(segments, segment{x, to, f.dx, f.dy, s.allowanceFor(oldStack, current.stack)}), to
			}
		}
		if oldY < 0 {
			end = min(end, f.dy)
		} else if oldY < s.old.size.Height && !s.stretchesForeign(lead) {
			olds, oldEnd := s.old.bandAt(oldY)
			end = min(end, oldEnd+f.dy)
			add(f.dx, pagemap.None)
			for at := spanAt(olds, x-f.dx); at < len(olds)-1 && x < right; at++ {
				add(int(olds[at+1].x)+f.dx, olds[at].stack)
			}
		}
		add(right, pagemap.None)
	}
	s.steps += 4 * len(segments)
	return segments, end
}

//stepglass:hot
func (s *scan) checkRow(y int, segments []segment) {
	row := s.of[newImage][y]
	for _, seg := range segments {
		after := row[seg.from:seg.to]
		if (seg.dx != 0 || seg.dy != 0) && s.firstChange[y] < seg.to {
			s.reflowed = true
		}
		oldY, oldX := y-seg.dy, seg.from-seg.dx
		switch {
		case s.stretchesForeign(seg.lead) && !seg.allowsAll():
			s.checkStretched(y, seg)
		case oldY < 0 || oldY >= s.old.size.Height || oldX < 0 || oldX+len(after) > s.old.size.Width:
			seg.used += len(after)
		case seg.allowsAll():
			if !kernel.Equal(raster.Bytes(s.of[oldImage][oldY][oldX:oldX+len(after)]), raster.Bytes(after)) {
				seg.used += len(after)
			}
		default:
			before := s.of[oldImage][oldY][oldX : oldX+len(after)]
			if &before[0] == &after[0] {
				continue
			}
			for _, column := range kernel.Differing(before, after, 0, s.columns) {
				if pair := [2]uint32{before[column], after[column]}; pair == seg.lastPair {
					seg.used++
				} else {
					s.checkPixel(seg, seg.from+int(column), y, pair[0], pair[1])
				}
			}
		}
	}
}

func (s *scan) checkPixel(seg segment, x, y int, before, after uint32) {
	gap := kernel.Distance(before, after)
	if (len(seg.tints) > 0 || seg.fading != 1) && seg.tintsExplain(before, after) {
		seg.used, seg.lastPair = seg.used+1, [2]uint32{before, after}
		return
	}
	// A transparent image or a smoothed edge that has moved is allowed for, but rounding is not worth a cause anywhere.
	if gap <= seg.gap && (!seg.foreign || seg.gap > roundingGap || seg.dx != 0 || seg.dy != 0) {
		return
	}
	if seg.soft && !seg.foreign && len(seg.tints) > 0 {
		seg.used++
		return
	}
	edge := (seg.soft || gap <= smoothingGap) && s.within(after, oldImage, x-seg.dx, y-seg.dy, 1) && s.within(before, newImage, x, y, 1)
	// A scaled image is sampled a little differently in another place.
	if edge && (seg.soft || (seg.dx != 0 || seg.dy != 0) && s.New.Nodes[s.new.Items[seg.lead].Node].Tag == "img") {
		s.reflowed = true
		return
	}
	s.leave(seg, x, y, kernel.Mix(uint64(before), uint64(after)), seg.foreign || !edge)
}

// checkStretched compares an image or the like that has another size with its old self, scaled.
func (s *scan) checkStretched(y int, seg segment) {
	from, to := s.Old.Pixels(s.old.Items[s.fates[seg.lead].partner].Place), s.New.Pixels(s.new.Items[seg.lead].Place)
	visible := s.old.Items[s.fates[seg.lead].partner].Box
	oldY := from.Y + (2*(y-to.Y)+1)*from.Height/max(1, 2*to.Height)
	s.reflowed = true
	for x := seg.from; x < seg.to && oldY >= visible.Y && oldY < visible.Bottom(); x++ {
		oldX, after := from.X+(2*(x-to.X)+1)*from.Width/max(1, 2*to.Width), s.of[newImage][y][x]
		if oldX >= visible.X && oldX < visible.Right() && s.of[oldImage][oldY] != nil && kernel.Distance(s.of[oldImage][oldY][oldX], after) > 4*roundingGap &&
			!s.within(after, oldImage, oldX, oldY, nearRows) {
			s.leave(seg, x, y, uint64(after), true)
		}
	}
}

func (s *scan) leave(seg segment, x, y int, change uint64, harsh bool) {
	// Another browser or font draws everything a little differently, but an image stays the same.
	if s.Environment != nil && !seg.foreign {
		s.result.Painted[s.Environment]++
		return
	}
	node := s.new.Items[seg.lead].Node
	left := s.leftovers[node]
	if left == nil {
		left = &Leftover{Node: node, Foreign: seg.foreign}
		s.leftovers[node], s.result.Leftovers = left, append(s.result.Leftovers, left)
		left.x, left.y = x, y
	}
	left.Box, left.Pixels, left.Harsh = left.Box.Union(raster.Box{X: x, Y: y, Width: 1, Height: 1}), left.Pixels+1, left.Harsh || harsh
	left.Print = kernel.Mix(left.Print, change+uint64(x-left.x)<<24+uint64(y-left.y))
}
