package verdict

import (
	"stepglass/core/image/align"
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// A one-pixel border is at most this many rows at any usual device scale.
const lineRows = 4

// judgeBands finds the shifts that would hide a real change: a line that came, went or changed
// thickness, and content removed in one place while other content was inserted.
func judgeBands(shifts []align.Shift, before, after []uint64, actual raster.Size) (suspects []region, print uint64) {
	var inked []region
	var inkInserted, inkRemoved bool
	offset := 0
	for _, shift := range shifts {
		rows, start := after, shift.Y
		if shift.Rows < 0 {
			rows, start = before, shift.Y-offset
		}
		offset += shift.Rows
		end := start + abs(shift.Rows)

		box := raster.Box{Y: shift.Y, Width: actual.Width, Height: max(1, shift.Rows)}.Within(actual)
		band := region{box: box, focus: box}
		ink := 0
		for _, hash := range rows[start:end] {
			// Added up, because a band between blank rows can be cut at several heights.
			print += kernel.Mix(uint64(shift.Rows), hash)
			if (start == 0 || hash != rows[start-1]) && (end == len(rows) || hash != rows[end]) {
				ink++
			}
		}
		switch {
		case ink > lineRows:
			inked = append(inked, band)
			inkInserted, inkRemoved = inkInserted || shift.Rows > 0, inkRemoved || shift.Rows < 0
		case ink > 0 || runLength(rows, start) <= lineRows:
			suspects = append(suspects, band)
		}
	}
	if inkInserted && inkRemoved {
		suspects = append(suspects, inked...)
	}
	return suspects, print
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
