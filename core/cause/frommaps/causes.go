// Package frommaps names the causes of a change from the page maps of two screenshots, checked against their pixels.
package frommaps

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"stepglass/core/cause"
	"stepglass/core/cause/css"
	"stepglass/core/cause/frommaps/check"
	"stepglass/core/cause/frommaps/edits"
	"stepglass/core/cause/frommaps/match"
	"stepglass/core/cause/pagemap"
	"stepglass/core/image/raster"
	"stepglass/core/render/text"
)

const (
	maxRegions = 100
	// maxCauses bounds the edits, and the unexplained changes, that are told one by one.
	maxCauses = 100
	maxMasks  = 10
	// More faint pixels than this on one node are no noise.
	maxNoisePixels = 100
	longestElement = 80
)

// Screenshot is an image with its map.
type Screenshot struct {
	Image raster.Image
	Map   *pagemap.Map
}

// order puts first what a person is least likely to have meant, or to notice among the rest.
var order = []cause.Kind{cause.Text, cause.Removed, cause.Added, cause.Moved, cause.Image, cause.Style, cause.Environment}

type teller struct {
	*edits.List
	*check.Result
	size raster.Size
	// fingerprint stands for the whole change, in the keys of what the maps cannot pin down.
	fingerprint string
	// changed lists the new nodes that a mask would have to cover.
	changed []int32
}

// Causes needs two maps of one scale. It gives no cause if the pixels differ by no more than rounding.
func Causes(expected, actual Screenshot, fingerprint string) (cause.Findings, error) {
	list, err := edits.Find(match.Maps(expected.Map, actual.Map))
	if err != nil {
		return cause.Findings{}, err
	}
	result, err := check.Edits(list, expected.Image, actual.Image)
	if err != nil {
		return cause.Findings{}, err
	}
	t := &teller{List: list, Result: result, size: actual.Image.Size(), fingerprint: fingerprint}
	causes := slices.Concat(foldRest(t.shownEdits()), t.strain(), foldRest(t.leftovers()))
	return cause.Findings{Causes: causes, Masks: masks(actual.Map, t.changed)}, nil
}

func (t *teller) shownEdits() (causes []cause.Cause) {
	shown := slices.DeleteFunc(slices.Clone(t.Edits), func(edit *edits.Edit) bool { return t.Painted[edit] == 0 && !t.Pushed[edit] })
	slices.SortStableFunc(shown, func(a, b *edits.Edit) int { return cmp.Or(t.rank(a)-t.rank(b), t.Painted[b]-t.Painted[a]) })
	for _, edit := range shown {
		causes = append(causes, t.tell(edit))
	}
	return causes
}

// rank goes by kind, with wrappers last. Within a kind, what moved other things comes first.
func (t *teller) rank(edit *edits.Edit) int {
	place := slices.Index(order, edit.Kind)
	if edit.Wraps {
		place = len(order)
	}
	if t.Pushed[edit] {
		return 2 * place
	}
	return 2*place + 1
}

func (t *teller) tell(edit *edits.Edit) cause.Cause {
	told, identity := edit.Cause, edit.Identity
	if edit.Unknown {
		identity = append(slices.Clip(identity), t.fingerprint)
	}
	seen := map[edits.Place]bool{}
	for _, place := range edit.Places {
		if seen[place] || place.New != pagemap.None && t.New.Nodes[place.New].Away {
			continue
		}
		seen[place] = true
		told.Elements++
		if len(told.Regions) < maxRegions {
			told.Regions = append(told.Regions, t.region(place))
		}
		if place.New != pagemap.None {
			t.changed = append(t.changed, place.New)
		} else {
			t.changed = append(t.changed, t.ToNew[t.OldAnchor(place.Old)])
		}
	}
	if told.Regions == nil {
		told.Regions = []raster.Box{{Width: t.size.Width, Height: t.size.Height}}
	}
	suffix := ""
	if told.Elements > 1 && told.Element != "" && !css.Custom(told.Property) {
		suffix = " ×" + strconv.Itoa(told.Elements)
	}
	if len(t.Pushed) == 1 && t.Pushed[edit] && t.Moved > 0 && edit.Kind != cause.Environment {
		suffix += " · moved " + text.Count(t.Moved, "other")
	}
	return finish(told, suffix, identity...)
}

// finish adds the element to the edit's text, unless that names it already, and gives the cause its key.
func finish(c cause.Cause, suffix string, identity ...string) cause.Cause {
	c.Element = text.Cut(text.Printable(c.Element), longestElement)
	c.Edit = text.Printable(c.Edit)
	if c.Element != "" && !slices.Contains([]cause.Kind{cause.Added, cause.Removed, cause.Moved}, c.Kind) {
		c.Edit += " · " + c.Element
	}
	c.Text = c.Edit + suffix
	return c.Identified(identity...)
}

// region is where a node is now. One that is gone has moved with what was before it.
func (t *teller) region(place edits.Place) raster.Box {
	if place.New != pagemap.None {
		return t.inImage(t.New.Pixels(t.New.Nodes[place.New].Box))
	}
	box, anchor := t.Old.Nodes[place.Old].Box, t.OldAnchor(place.Old)
	const nodesLookedAt = 500
	for before := place.Old - 1; before > max(anchor, place.Old-nodesLookedAt); before-- {
		if now := t.ToNew[before]; now != pagemap.None && t.Old.Nodes[before].Parent == anchor && !t.Old.Nodes[before].Away && !t.New.Nodes[now].Away {
			anchor = before
			break
		}
	}
	from, to := t.Old.Nodes[anchor].Box, t.New.Nodes[t.ToNew[anchor]].Box
	box.X, box.Y = box.X+to.X-from.X, box.Y+to.Y-from.Y
	return t.inImage(t.New.Pixels(box))
}

func (t *teller) inImage(box raster.Box) raster.Box {
	box.Width, box.Height = max(1, box.Width), max(1, box.Height)
	if inside := box.Intersect(raster.Box{Width: t.size.Width, Height: t.size.Height}); !inside.Empty() {
		return inside
	}
	return box.Within(t.size)
}

// strain is one cause for all the boxes that changed for no known reason, since most follow from one of them.
func (t *teller) strain() []cause.Cause {
	if len(t.Strained) == 0 {
		return nil
	}
	told := cause.Cause{Kind: cause.Pixels, Edit: "moved or resized for no known reason", Element: t.New.Name(t.Strained[0]), Elements: len(t.Strained)}
	if from, to := t.Old.Nodes[0].Box.Y, t.New.Nodes[0].Box.Y; from != to && t.size.Height*1000 == t.New.Viewport.Height*t.New.Scale {
		told.Edit, told.Element = fmt.Sprintf("the page is scrolled by %dpx, and was by %dpx", -to/pagemap.Unit, -from/pagemap.Unit), ""
	}
	for _, node := range t.Strained[:min(len(t.Strained), maxRegions)] {
		told.Regions, t.changed = append(told.Regions, t.region(edits.Place{New: node})), append(t.changed, node)
	}
	return []cause.Cause{finish(told, "", "layout", t.fingerprint)}
}

func (t *teller) leftovers() (causes []cause.Cause) {
	noise := cause.Cause{Kind: cause.Noise, Edit: "anti-aliasing"}
	for i, left := range t.Leftovers {
		if !left.Harsh && left.Pixels <= maxNoisePixels {
			noise.Regions = append(noise.Regions, left.Box)[:min(len(noise.Regions)+1, maxRegions)]
			continue
		}
		node := left.Node
		if !left.Foreign && !t.New.Nodes[node].IsText() && i < maxCauses {
			node = elementAt(t.New, node, left.Box)
		}
		t.changed = append(t.changed, node)
		told := finish(cause.Cause{Kind: cause.Pixels, Edit: "pixels changed", Element: t.New.Name(node), Elements: 1, Regions: []raster.Box{left.Box}},
			fmt.Sprintf(" · %d×%d at %d,%d", left.Box.Width, left.Box.Height, left.Box.X, left.Box.Y), t.New.Name(node), strconv.FormatUint(left.Print, 16))
		at := slices.IndexFunc(causes[:min(len(causes), maxCauses)], func(c cause.Cause) bool { return c.Key == told.Key })
		if at < 0 {
			causes = append(causes, told)
		} else if causes[at].Elements++; len(causes[at].Regions) < maxRegions {
			causes[at].Regions = append(causes[at].Regions, left.Box)
		}
	}
	if noise.Regions != nil {
		causes = append(causes, finish(noise, ""))
	}
	return causes
}

// foldRest makes one cause of those past the limit. Its key is made of all of theirs.
func foldRest(causes []cause.Cause) []cause.Cause {
	if len(causes) <= maxCauses {
		return causes
	}
	rest := cause.Cause{Kind: cause.Pixels, Edit: text.Count(len(causes)-maxCauses+1, "more change")}
	var keys []string
	for _, c := range causes[maxCauses-1:] {
		keys, rest.Regions = append(keys, c.Key), append(rest.Regions, c.Regions[0])[:min(len(rest.Regions)+1, maxRegions)]
	}
	return append(causes[:maxCauses-1], finish(rest, "", keys...))
}
