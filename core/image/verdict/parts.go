package verdict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"stepglass/core/image/kernel"
	"stepglass/core/image/raster"
	"stepglass/core/render/text"
)

// A recolouring of the first part of the image is worth a figure, and one of the second is named before anything else.
const notableDivisor, leadingDivisor = 20, 3

// Part is one thing that happened between two images. Several parts may have one kind and identity.
type Part struct {
	// Kind is any but Identical.
	Kind Kind
	// Identity is equal for the same thing in another place or another pair of images.
	Identity uint64
	// Edit says what happened, and is empty for a region that nothing explains.
	// Detail follows it, with its own separator, and says what only this pair has.
	Edit, Detail string
	// From and To are set for a recolouring.
	From, To string
	// Regions has at least one box.
	Regions []raster.Box
	// Others counts the regions past the limit, for which the last one stands too.
	Others int
}

func (e *evidence) parts() []Part {
	colours := e.colourParts()
	leading := 0
	if e.isLedByColour() {
		leading = 1
	}
	return slices.Concat(colours[:leading], e.bandParts(), e.slideParts(), e.regionParts(), colours[leading:], e.sizeParts(), e.noiseParts())
}

func (e *evidence) isLedByColour() bool {
	return len(e.recoloured) > 0 && e.recoloured[0].pixels > e.size.Width*e.size.Height/leadingDivisor
}

func (e *evidence) colourParts() (parts []Part) {
	for _, r := range e.recoloured {
		parts = append(parts, Part{
			Kind: Color, Identity: r.hash(), Edit: "color " + r.String(), From: hex(r.from), To: hex(r.to), Regions: boxesOf(r.regions),
			Detail: " · " + cmp.Or(e.describeShare(r), text.Count(len(r.regions), "region")),
		})
	}
	return parts
}

func (e *evidence) bandParts() (parts []Part) {
	for _, b := range e.bands {
		part := Part{Kind: Shift, Identity: b.identity, Edit: describeBand(b.Shift), Detail: fmt.Sprintf(" at y=%d", b.Y), Regions: []raster.Box{b.box}}
		if b.blank {
			part.Edit = fmt.Sprintf("%d px of space %s", abs(b.Rows), bySign(b.Rows, "inserted", "removed"))
		}
		parts = append(parts, part)
	}
	if len(parts) == 1 {
		parts[0].Detail += " · " + e.describeMovement()
	}
	// What left the view is a consequence of the shift. What came in is new, and a reviewer has to see it.
	if e.scrolled.rows > 0 {
		parts = append(parts, Part{Kind: Content, Identity: e.scrolled.hash, Edit: e.describeScrolled(), Regions: []raster.Box{e.scrolled.box}})
	} else if e.scrolled.rows < 0 {
		parts[len(parts)-1].Detail += " · " + e.describeScrolled()
	}
	return parts
}

// slideParts gives the distance that most rows moved by, and the others together, since they are mostly its consequences.
func (e *evidence) slideParts() []Part {
	if len(e.layout.Slides) == 0 {
		return nil
	}
	rows, pieces := map[int]int{}, map[int][]region{}
	for _, slide := range e.layout.Slides {
		for _, piece := range slide.Pieces {
			rows[piece.Distance] += slide.Height
			pieces[piece.Distance] = append(pieces[piece.Distance], region{box: raster.Box{X: piece.X, Y: slide.Y, Width: piece.Width, Height: slide.Height}})
		}
	}
	distances := slices.Sorted(maps.Keys(rows))
	main := slices.MaxFunc(distances, func(a, b int) int { return cmp.Or(rows[a]-rows[b], abs(a)-abs(b)) })
	part := func(subject string, distances []int) Part {
		p := Part{Kind: Shift, Edit: subject + " moved " + describeDistances(distances)}
		var regions []region
		for _, distance := range distances {
			p.Identity, regions = kernel.Mix(p.Identity+uint64(len(subject)), uint64(distance)), append(regions, pieces[distance]...)
		}
		sortLargestFirst(regions)
		p.Regions = boxesOf(regions)
		return p
	}
	parts := []Part{part("content", []int{main})}
	if others := slices.DeleteFunc(distances, func(distance int) bool { return distance == main }); len(others) > 0 {
		parts = append(parts, part("other parts", others))
	}
	return parts
}

func (e *evidence) regionParts() (parts []Part) {
	for _, r := range e.regions {
		switch {
		case r.isBand:
		case len(parts) < MaxRegions:
			parts = append(parts, Part{Kind: Content, Identity: r.identity, Regions: []raster.Box{r.box}})
		default:
			last := &parts[MaxRegions-1]
			last.Identity, last.Others = last.Identity+r.identity, last.Others+1
		}
	}
	return parts
}

func (e *evidence) sizeParts() []Part {
	if len(e.margins) == 0 {
		return nil
	}
	identity := kernel.Mix(kernel.Mix(e.marginHash, uint64(e.wider)), uint64(e.taller))
	return []Part{{Kind: Size, Identity: identity, Edit: e.describeResize(), Regions: e.margins}}
}

// noiseParts gives all noise one identity, and mentions rounding only where nothing else changed.
func (e *evidence) noiseParts() []Part {
	part := Part{Kind: Noise, Edit: "likely rendering noise", Detail: " · edges only", Regions: boxesOf(e.noise)}
	switch {
	case len(e.noise) > 0:
	case !e.rounded.Empty() && !e.hasMoreThanNoise():
		part.Detail, part.Regions = " · faint rounding only", []raster.Box{e.rounded}
	default:
		return nil
	}
	return []Part{part}
}

func (e *evidence) hasMoreThanNoise() bool {
	return e.layout.Moves() || len(e.margins)+len(e.regions)+len(e.recoloured) > 0
}
