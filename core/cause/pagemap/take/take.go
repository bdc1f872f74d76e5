// Package take makes a page map of what was collected in a page, and puts it in the screenshot.
// The map is committed with the image, so whatever the picture does not show is taken out first.
package take

import (
	"fmt"
	"math"

	"stepglass/core/abi/fault"
	"stepglass/core/cause/pagemap"
	"stepglass/core/cause/pagemap/parcel"
	"stepglass/core/image/raster"
	"stepglass/core/steps/mask"
)

// Embed gives the file with its map, or no file and a note.
func Embed(request pagemap.EmbedRequest, file []byte, size raster.Size) (pagemap.Embedded, []byte, error) {
	without := func(reason error) (pagemap.Embedded, []byte, error) {
		return pagemap.Embedded{Note: fmt.Sprintf("the screenshot goes without a page map, which %v", reason)}, nil, nil
	}
	collected := request.Collected
	if collected.TooLarge || len(collected.Nodes) > pagemap.MaxNodes || len(collected.Styles)*len(collected.Properties) > pagemap.MaxStyleCells {
		return without(pagemap.ErrTooLarge)
	}
	m, err := Map(request, size)
	if err != nil {
		return pagemap.Embedded{}, nil, err
	}
	payload, err := pagemap.Encode(m)
	if err != nil {
		return without(err)
	}
	if file, err = parcel.Put(file, pagemap.ChunkName, payload); err != nil {
		return without(err)
	}
	return pagemap.Embedded{}, file, nil
}

// Map makes the map for an image of that size.
func Map(request pagemap.EmbedRequest, size raster.Size) (*pagemap.Map, error) {
	collected := request.Collected
	if !sound(collected) {
		return nil, fault.New(fault.BadRequest, "what was collected is no tree, or has a number out of range")
	}
	clean := cleaner{secrets: mask.Known(request.Secrets), names: map[string]string{}}
	m := &pagemap.Map{Environment: pagemap.Environment{Browser: request.Browser, Viewport: collected.Viewport, Dark: collected.Dark, Scale: 1000}}
	// A screenshot is in device pixels or in CSS pixels.
	if width := float64(size.Width); math.Abs(width-collected.Width*collected.PixelRatio) < math.Abs(width-collected.Width) {
		m.Scale = int(math.Round(1000 * collected.PixelRatio))
	}
	for _, font := range collected.FailedFonts {
		m.FailedFonts = append(m.FailedFonts, clean.name(font))
	}
	addStyles(m, collected, clean)
	addNodes(m, collected, clean)
	addRules(m, collected, clean)
	m.Link()
	withholdHidden(m, size)
	return m, nil
}

func sound(c *pagemap.Collected) bool {
	within := func(index int32, size int) bool { return index >= 0 && int(index) < size }
	ok := len(c.Nodes) > 0 && len(c.Values) > 0 && c.Values[0] == "" && c.Nodes[0].Tag != pagemap.TextTag &&
		c.PixelRatio >= 0.01 && c.PixelRatio <= 64 && c.Viewport.Width >= 0 && c.Viewport.Height >= 0
	for _, style := range c.Styles {
		ok = ok && len(style)%2 == 0
		for i := 0; ok && i < len(style); i += 2 {
			ok = within(style[i], len(c.Properties)) && within(style[i+1], len(c.Values))
		}
	}
	depth := -1
	for i, node := range c.Nodes {
		ok = ok && node.Depth >= min(i, 1) && node.Depth <= depth+1 && node.Depth < pagemap.MaxDepth &&
			(node.Style == nil || within(*node.Style, len(c.Styles)))
		depth = node.Depth
		for _, rule := range node.Rules {
			ok = ok && within(rule, len(c.Rules))
		}
	}
	return ok
}

func addStyles(m *pagemap.Map, collected *pagemap.Collected, clean cleaner) {
	m.Properties = collected.Properties
	for _, value := range collected.Values {
		m.Values = append(m.Values, clean.value(value, func(string) bool { return true }))
	}
	for _, pairs := range collected.Styles {
		style := make([]int32, len(m.Properties))
		for i := 0; i < len(pairs); i += 2 {
			style[pairs[i]] = pairs[i+1]
		}
		m.Styles = append(m.Styles, style)
	}
}

func rect(box [4]int32) pagemap.Rect {
	return pagemap.Rect{X: box[0], Y: box[1], Width: box[2], Height: box[3]}
}

func addNodes(m *pagemap.Map, collected *pagemap.Collected, clean cleaner) {
	m.Nodes = make([]pagemap.Node, len(collected.Nodes))
	path := []int32{pagemap.None}
	for i, from := range collected.Nodes {
		node := &m.Nodes[i]
		path = append(path[:from.Depth+1], int32(i))
		node.Look = pagemap.Look{
			Tag: clean.name(from.Tag), Classes: clean.name(from.Classes), Style: pagemap.None, RuleSet: pagemap.None,
			Away: from.Away, Hidden: from.Hidden, Cut: from.Cut, Untyped: from.Untyped,
		}
		node.Parent, node.Position, node.Box = path[from.Depth], int32(from.Position), rect(from.Box)
		node.ID, node.TestID = clean.name(from.ID), clean.name(from.TestID)
		if from.Style != nil {
			node.Style = *from.Style
		}
		if from.Clip != nil {
			node.Clipped, node.Clip = true, rect(*from.Clip)
		}
		node.Content = clean.source(from.Source)
		if node.IsText() {
			node.Content = clean.text(from.Text)
		}
		for _, line := range from.Lines {
			node.Lines = append(node.Lines, rect(line))
		}
	}
}
