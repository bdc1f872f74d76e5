package verdict

import (
	"slices"

	"stepglass/core/image/align"
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// A one-pixel border is at most this many rows at any usual device scale.
const lineRows = 4

// band is the rows of one shift.
type band struct {
	align.Shift
	// box is in the actual image, where removed rows are a line. source is in the image that has the rows.
	box, source raster.Box
	// blank is set if the rows only repeat their neighbours, and those are no thin line.
	blank    bool
	identity uint64
}

// scrolled counts the rows, unless blank, that came into view or, if negative, left it. Nothing can be compared with them.
type scrolled struct {
	rows int
	box  raster.Box
	hash uint64
}

func (e *evidence) judgeBands() {
	var inked []band
	var inkInserted, inkRemoved bool
	for i, lane := range e.layout.Lanes {
		offset := 0
		for _, shift := range lane.Shifts {
			b, hashes := newBand(lane, shift, offset, e.size)
			offset += shift.Rows
			ink := countInkRows(hashes, b.source.Y, b.source.Bottom())
			b.blank = ink == 0 && runLength(hashes, b.source.Y) > lineRows
			if i == 0 {
				e.bands = append(e.bands, b)
			}
			// A line that came, went or changed thickness is no harmless shift, and a side lane may only stretch.
			if i == 0 && ink > lineRows {
				inked = append(inked, b)
				inkInserted, inkRemoved = inkInserted || shift.Rows > 0, inkRemoved || shift.Rows < 0
			} else if !b.blank {
				e.suspect(b, i > 0)
			}
		}
		e.judgeBottom(lane, i > 0)
	}
	// Content that went in one place while other content came is a replacement.
	if inkInserted && inkRemoved {
		for _, b := range inked {
			e.suspect(b, false)
		}
	}
}

func newBand(lane align.Lane, shift align.Shift, offset int, actual raster.Size) (b band, hashes []uint64) {
	b = band{Shift: shift, source: raster.Box{X: lane.X, Y: shift.Y, Width: lane.Width, Height: abs(shift.Rows)}}
	b.box = raster.Box{X: lane.X, Y: shift.Y, Width: lane.Width, Height: max(1, shift.Rows)}.Within(actual)
	hashes = lane.Actual.Exact
	if shift.Rows < 0 {
		hashes, b.source.Y = lane.Expected.Exact, shift.Y-offset
	}
	// Added up, because a band between blank rows can be cut at several heights.
	for _, hash := range hashes[b.source.Y:b.source.Bottom()] {
		b.identity += kernel.Mix(uint64(shift.Rows), hash)
	}
	return b, hashes
}

func (e *evidence) suspect(b band, inSideLane bool) {
	e.regions = append(e.regions, region{box: b.box, focus: b.box, identity: b.identity, isBand: !inSideLane})
}

func countInkRows(hashes []uint64, start, end int) (ink int) {
	for _, hash := range hashes[start:end] {
		if (start == 0 || hash != hashes[start-1]) && (end == len(hashes) || hash != hashes[end]) {
			ink++
		}
	}
	return ink
}

// runLength counts the rows equal to row y around it, as far as a line could reach.
func runLength(rows []uint64, y int) int {
	top, bottom := y, y+1
	for top > max(0, y-lineRows) && rows[top-1] == rows[y] {
		top--
	}
	for bottom < min(len(rows), y+1+lineRows) && rows[bottom] == rows[y] {
		bottom++
	}
	return bottom - top
}

// judgeBottom looks at the last rows of a lane that only one image has, unless they are the whole image's margin.
func (e *evidence) judgeBottom(lane align.Lane, isSideLane bool) {
	taller := len(lane.Actual.Exact) - len(lane.Expected.Exact)
	rows, hashes := taller-align.NetRows(lane.Shifts), lane.Actual.Exact
	if rows < 0 {
		hashes = lane.Expected.Exact
	}
	hashes = hashes[max(0, len(hashes)-abs(rows)-1):]
	steps := len(slices.Compact(slices.Clone(hashes))) - 1
	// A sidebar that stretches may push its own end out of view.
	if steps == 0 || taller != 0 && !isSideLane || isSideLane && rows < 0 && steps == 1 {
		return
	}
	bottom := scrolled{rows: rows, box: raster.Box{X: lane.X, Y: e.size.Height, Width: lane.Width, Height: max(1, rows)}.Within(e.size)}
	for _, hash := range hashes {
		bottom.hash = kernel.Mix(bottom.hash, hash)
	}
	if isSideLane {
		e.regions = append(e.regions, region{box: bottom.box, focus: bottom.box, identity: bottom.hash})
	} else {
		e.scrolled = bottom
	}
}

// identifyBands knows a band by its height and by what is drawn in it, as if on an empty page.
func (e *evidence) identifyBands(expected, actual raster.Image) error {
	var budget cropBudget
	var inserted, removed []*crop
	crops := make([]*crop, len(e.bands))
	for i, b := range e.bands {
		if b.blank {
			e.bands[i].identity = uint64(b.Rows)
		} else if i >= MaxRegions {
			continue
		} else if crops[i] = budget.crop(b.source); crops[i] != nil && b.Rows > 0 {
			inserted = append(inserted, crops[i])
		} else if crops[i] != nil {
			removed = append(removed, crops[i])
		}
	}
	if err := fillCrops(actual, inserted); err != nil {
		return err
	}
	if err := fillCrops(expected, removed); err != nil {
		return err
	}
	for i, c := range crops {
		if c == nil {
			continue
		}
		background := c.Pixels[c.Width-1]
		empty := &raster.Canvas{Width: c.Width, Height: c.Height, Pixels: slices.Repeat([]uint32{background}, len(c.Pixels))}
		drawn := edit{empty, c.Canvas, raster.Box{Width: c.Width, Height: c.Height}}
		if core, isBox := drawn.core(); !core.Empty() {
			e.bands[i].identity = kernel.Mix(drawn.identity(core, isBox)+uint64(background), uint64(e.bands[i].Rows))
		}
	}
	return nil
}
