package picture

import (
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

const (
	// Text is looked for in strips about three letters wide, and no further down a change than this.
	stripWidth, maxSearchedRows = 32, 1000
	// A row of text has this many changed edges in a strip. A border has fewer.
	minTextEdges, minTextHeight = 4, 5
)

// busiestLine finds the piece of a line of text, within the focus, in which most has changed. It is empty if there is none.
func busiestLine(scene Scene) (line raster.Box, err error) {
	size := scene.Diff.Size()
	focus := scene.Focus.Intersect(raster.Box{Width: size.Width, Height: min(size.Height, scene.Focus.Y+maxSearchedRows)})
	if focus.Empty() {
		return line, nil
	}
	type piece struct{ rows, edges int }
	pieces := make([]piece, (focus.Width+stripWidth-1)/stripWidth)
	edges, found, most := make([]int, len(pieces)), make([]int32, focus.Width), 0
	slider := raster.NewSlider(scene.Expected, scene.Actual, size, focus.Y)
	for y := focus.Y; y <= focus.Bottom(); y++ {
		clear(edges)
		if y < focus.Bottom() {
			if err := slider.Step(); err != nil {
				return line, err
			}
			countChangedEdges(slider.A[raster.Reach][focus.X:focus.Right()], slider.B[raster.Reach][focus.X:focus.Right()], found, edges)
		}
		for i, p := range pieces {
			if edges[i] >= minTextEdges {
				pieces[i] = piece{p.rows + 1, p.edges + edges[i]}
				continue
			}
			pieces[i] = (piece{})
			if p.rows >= minTextHeight && p.rows <= maxTextHeight && p.edges > most {
				line, most = raster.Box{X: focus.X + i*stripWidth, Y: y - p.rows, Width: stripWidth, Height: p.rows}.Intersect(focus), p.edges
			}
		}
	}
	return line, nil
}

// countChangedEdges counts, for each strip, the edges in either row at which the rows differ.
func countChangedEdges(a, b []uint32, found []int32, edges []int) {
	for _, row := range [...][]uint32{a, b} {
		for _, x := range kernel.Differing(row[1:], row, inkGap, found) {
			if a[x] != b[x] {
				edges[x/stripWidth]++
			}
		}
	}
}
