// Package pixeldiff counts differing pixels as Playwright does, from its diff image or from the two screenshots.
package pixeldiff

import (
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// rowMarks is one row's share of [Marks]. Its marks lie in columns [left, right).
type rowMarks struct{ red, yellow, left, right int }

func (m *Marks) add(row rowMarks, y int) {
	if row.red+row.yellow == 0 {
		return
	}
	if m.Box == nil {
		m.Box = new(raster.Box)
	}
	m.Different += row.red
	m.AntiAliased += row.yellow
	*m.Box = m.Box.Union(raster.Box{X: row.left, Y: y, Width: row.right - row.left, Height: 1})
}

// IsMark reports whether a diff image's pixel is red or yellow.
func IsMark(pixel uint32) bool { return pixel == kernel.Red || pixel == kernel.Yellow }

// Scan counts the marks in a diff image.
func Scan(diff raster.Image) (Marks, error) {
	size := diff.Size()
	marks, rows := Marks{Width: size.Width, Height: size.Height}, diff.Rows(0)
	var above []uint32
	var found rowMarks
	for y := range size.Height {
		row, err := rows.Next()
		if err != nil {
			return Marks{}, err
		}
		if !raster.Same(row, above) {
			above, found = row, scanRow(row, marks.Box)
		}
		marks.add(found, y)
	}
	return marks, nil
}

// scanRow looks for the row's ends only outside the box so far, since nothing inside can widen it.
func scanRow(row []uint32, box *raster.Box) (found rowMarks) {
	if found.red, found.yellow = kernel.CountMarks(row); found.red+found.yellow == 0 {
		return found
	}
	found.left, found.right = len(row), 0
	if box != nil {
		found.left, found.right = box.X, box.Right()
	}
	if hasMark(row[:found.left]) {
		for found.left = 0; !IsMark(row[found.left]); found.left++ {
		}
	}
	if hasMark(row[found.right:]) {
		for found.right = len(row); !IsMark(row[found.right-1]); found.right-- {
		}
	}
	return found
}

func hasMark(pixels []uint32) bool {
	red, yellow := kernel.CountMarks(pixels)
	return red+yellow > 0
}
