package take

import (
	"slices"

	"stepglass/core/cause/css"
	"stepglass/core/cause/pagemap"
	"stepglass/core/cause/pagemap/paint"
	"stepglass/core/image/raster"
)

const (
	// Letters that differ less than this from their background, in every channel, cannot be read.
	leastContrast = 24
	smallestFont  = 4
	// Items are sought in bands of this many rows.
	bandRows = 64
	// After looking at this many items, every text that is left is withheld.
	maxLooks = 200_000_000
)

// withholdHidden takes out the words and image names that the picture does not show: those that are invisible,
// blurred, too small, covered, or of their background's colour. The page's script has dealt with what is cut off.
func withholdHidden(m *pagemap.Map, size raster.Size) {
	scene := paint.Of(m, size)
	bands := make([][]int32, size.Height/bandRows+1)
	looks := 0
	for i, item := range scene.Items {
		for band := item.Box.Y / bandRows; (item.Obscures || item.Kind == paint.Flat) && band <= (item.Box.Bottom()-1)/bandRows && looks < maxLooks; band++ {
			bands[band], looks = append(bands[band], int32(i)), looks+20
		}
	}
	legible, illegible := make([]bool, len(m.Nodes)), make([]bool, len(m.Nodes))
	for i, item := range scene.Items {
		node := &m.Nodes[item.Node]
		if !node.IsText() {
			continue
		}
		// The middle half of a line is where letters are told apart.
		line := m.Pixels(item.Place)
		line = raster.Box{X: line.X + 1, Y: line.Y + line.Height/4, Width: max(1, line.Width-2), Height: line.Height / 2}.Intersect(item.Box)
		hidden := line.Empty() || line.Height*1000/m.Scale < smallestFont/2
		for band := line.Y / bandRows; !hidden && band <= (line.Bottom()-1)/bandRows; band++ {
			split, _ := slices.BinarySearch(bands[band], int32(i))
			looks += len(bands[band])
			hidden = looks >= maxLooks || covered(scene, line, bands[band][split:]) || faint(m, scene, item.Node, line, bands[band][:split])
		}
		legible[item.Node], illegible[item.Node] = true, illegible[item.Node] || hidden
	}
	var masks []raster.Box
	for _, child := range m.Children(0) {
		if m.Nodes[child].Tag == pagemap.MaskTag {
			masks = append(masks, m.Pixels(m.Nodes[child].Box))
		}
	}
	for i := range m.Nodes {
		node := &m.Nodes[i]
		hidden := scene.Invisible(int32(i)) || scene.Inherited[i].Blurred
		if node.IsText() && !node.Away {
			hidden = hidden || node.Hidden || !legible[i] || illegible[i] || css.Px(m.Value(node.Style, "font-size")) < smallestFont
			node.Hidden, node.Cut = hidden, node.Cut && !hidden
		}
		// A drawing's hash covers its labels.
		if hidden || node.Tag == "svg" && slices.ContainsFunc(masks, func(mask raster.Box) bool { return !mask.Intersect(m.Pixels(node.Box)).Empty() }) {
			node.Content = ""
		}
	}
}

func covered(scene *paint.Scene, line raster.Box, above []int32) bool {
	for _, index := range above {
		if item := &scene.Items[index]; item.Obscures && !item.Box.Intersect(line).Empty() {
			return true
		}
	}
	return false
}

// faint compares a text's colour with that of each flat thing that lies right behind some of it.
func faint(m *pagemap.Map, scene *paint.Scene, text int32, line raster.Box, below []int32) bool {
	ink, known := css.ParseColour(m.Value(m.Nodes[text].Style, "color"))
	strength := ink.Alpha() * scene.Inherited[text].Opacity
	if !known || strength*255 < leastContrast {
		return true
	}
	for _, index := range slices.Backward(below) {
		item := &scene.Items[index]
		shared := item.Box.Intersect(line)
		if shared.Empty() || !item.Obscures && !item.Opaque {
			continue
		}
		contrast := 0
		for channel := range 3 {
			contrast = max(contrast, int(ink[channel])-int(item.Colour[channel]), int(item.Colour[channel])-int(ink[channel]))
		}
		if item.Kind == paint.Flat && strength*float64(contrast) < leastContrast {
			return true
		}
		// What is further down shows only beside this, as beside the round ends of a badge.
		if 2*shared.Width*shared.Height > line.Width*line.Height {
			break
		}
	}
	return false
}
