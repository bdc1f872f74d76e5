package picture

import (
	"slices"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
)

// A step between neighbouring pixels above this is an edge of something drawn.
const inkGap = 24

// surroundingWord widens the focus to the ink that it touches, so that a changed digit is shown with its number.
// A focus that starts with blank space, such as a banner, begins at its first ink.
// textHeight is that of the tallest ink in the focus.
func surroundingWord(scene Scene) (word raster.Box, textHeight int, err error) {
	word = scene.Focus
	inked := make([]bool, scene.Diff.Size().Width+1)
	found := make([]int32, len(inked))
	// A full stop is only the foot of its line.
	top := max(0, min(word.Y, word.Bottom()-lineHeight/2))
	for _, image := range []raster.Image{scene.Expected, scene.Actual} {
		if top >= image.Size().Height {
			continue
		}
		rows, inkedRows := image.Rows(top), 0
		for range min(word.Bottom(), image.Size().Height) - top {
			row, err := rows.Next()
			if err != nil {
				return word, 0, err
			}
			inFocus := false
			for _, x := range kernel.Differing(row[1:], row, inkGap, found) {
				inked[x+1], inFocus = true, inFocus || int(x) >= word.X && int(x) < word.Right()
			}
			inkedRows++
			if !inFocus {
				inkedRows = 0
			}
			textHeight = max(textHeight, inkedRows)
		}
	}
	space := max(5, word.Height/2)
	left, right := word.X, min(word.Right(), len(inked))
	if first := slices.Index(inked[min(left, right):right], true); first > space {
		left += first
	}
	for x := left - 1; x >= 0 && x > left-space; x-- {
		if inked[x] {
			left = x
		}
	}
	for x := right; x < min(len(inked), right+space); x++ {
		if inked[x] {
			right = x
		}
	}
	return raster.Box{X: left, Y: top, Width: right - left, Height: word.Bottom() - top}, textHeight, nil
}
