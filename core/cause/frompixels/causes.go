// Package frompixels names the causes of a change from two images alone.
package frompixels

import (
	"fmt"
	"slices"
	"strconv"

	"stepglass/core/cause"
	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
	"stepglass/core/image/verdict"
	"stepglass/core/render/text"
)

// Past this many causes of one kind, the last stands for all the rest. Nobody accepts ninety regions one by one.
const maxOfAKind = 8

var kinds = map[verdict.Kind]struct {
	cause cause.Kind
	// noun is what one of the rest is called.
	noun string
}{
	verdict.Color: {cause.Color, "more color"}, verdict.Shift: {cause.Shift, "more shift"},
	verdict.Content: {cause.Pixels, "more changed region"}, verdict.Size: {cause: cause.Size}, verdict.Noise: {cause: cause.Noise},
}

// Of gives a cause for each different part of the change, and so accounts for every changed pixel.
func Of(change verdict.Change) (causes []cause.Cause) {
	edits := groupByIdentity(change.Parts)
	byKind := map[verdict.Kind][]*edit{}
	for _, e := range edits {
		byKind[e.Kind] = append(byKind[e.Kind], e)
	}
	seen := map[verdict.Kind]int{}
	for _, e := range edits {
		seen[e.Kind]++
		if all := byKind[e.Kind]; seen[e.Kind] < maxOfAKind || len(all) == maxOfAKind {
			causes = append(causes, e.cause())
		} else if seen[e.Kind] == maxOfAKind {
			causes = append(causes, together(all[maxOfAKind-1:]))
		}
	}
	return causes
}

// edit is a part, with the regions of all the parts that are the same as it.
type edit struct {
	verdict.Part
	times int
}

func groupByIdentity(parts []verdict.Part) (edits []*edit) {
	type identity struct {
		kind verdict.Kind
		hash uint64
	}
	known := map[identity]*edit{}
	for _, part := range parts {
		if e := known[identity{part.Kind, part.Identity}]; e != nil {
			e.times, e.Regions = e.times+1, addRegions(e.Regions, part.Regions)
		} else {
			edits = append(edits, &edit{part, 1 + part.Others})
			known[identity{part.Kind, part.Identity}] = edits[len(edits)-1]
		}
	}
	return edits
}

func addRegions(regions, more []raster.Box) []raster.Box {
	return append(slices.Clip(regions), more[:min(len(more), verdict.MaxRegions-len(regions))]...)
}

func (e *edit) cause() cause.Cause {
	if e.Others > 0 {
		return together([]*edit{e})
	}
	c := cause.Cause{Kind: kinds[e.Kind].cause, Edit: e.Edit, From: e.From, To: e.To, Regions: e.Regions}
	detail := e.Detail
	if box := e.Regions[0]; e.Edit == "" {
		c.Edit, detail = fmt.Sprintf("changed %d×%d", box.Width, box.Height), fmt.Sprintf(" at %d,%d", box.X, box.Y)
	}
	c.Text = c.Edit + detail
	if e.times > 1 {
		c.Text += " and in " + text.Count(e.times-1, "more place")
	}
	return c.Identified(strconv.FormatUint(e.Identity, 16))
}

// together is known by all of its edits, so that it matches only another snapshot that has the very same ones.
func together(edits []*edit) cause.Cause {
	kind := kinds[edits[0].Kind]
	c := cause.Cause{Kind: kind.cause}
	var identities uint64
	times := 0
	for _, e := range edits {
		identities, times, c.Regions = identities+kernel.Mix(0, e.Identity), times+e.times, addRegions(c.Regions, e.Regions)
	}
	c.Edit = text.Count(times, kind.noun)
	c.Text = c.Edit
	return c.Identified("together", strconv.FormatUint(identities, 16))
}
