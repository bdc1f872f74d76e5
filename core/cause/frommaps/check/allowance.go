package check

import (
	"slices"
	"strings"

	"stepglass/core/cause/css"
	"stepglass/core/cause/frommaps/edits"
	"stepglass/core/cause/pagemap"
	"stepglass/core/cause/pagemap/paint"
)

const (
	// Blending rounds, so a channel may be this far from where it should be.
	roundingGap = 3
	// Through a transparent image, a gradient or a shadow that moved may change a channel by this much.
	seenThroughGap = 24
	// An item this thin can hide nothing.
	hairline = 3
)

// allowance is how a pixel may differ from the one that it came from, given the items on both.
type allowance struct {
	// Any difference is allowed if an edit redraws the pixel, or if items have moved against each other there.
	redrawn  []*edits.Edit
	reflowed bool
	// Otherwise it may go part of the way of each of these changes of colour.
	tints  []rgb
	tinted []*edits.Edit
	// backdropMoved is set where one of the tints is from a move on to another background.
	backdropMoved bool
	// fading is the ratio of a foreign item's opacities, with the backdrops before and after.
	fading    float64
	backdrops [2]rgb
	gap       int
	// soft is set where edges may have been smoothed anew.
	soft bool

	lead    int32
	foreign bool
	// The pixels that it has let pass.
	used     int
	lastPair [2]uint32
}

func (a *allowance) allowsAll() bool { return a.reflowed || len(a.redrawn) > 0 }

// leadOf picks the item that a stack's pixels are taken to move with: the one of which the maps know least.
func (s *scan) leadOf(top int32) int32 {
	if s.leads[top] == 0 {
		items := s.new.itemsOf(top)
		lead := items[0]
		for _, item := range items {
			s.steps++
			if s.new.Items[item].Kind > s.new.Items[lead].Kind {
				lead = item
			}
		}
		s.leads[top] = lead + 1
	}
	return s.leads[top] - 1
}

// allowanceFor takes a stack of each image. The old one is None for a pixel from outside the old image, or of a stretched foreign item.
func (s *scan) allowanceFor(oldTop, newTop int32) *allowance {
	if a := s.allowances[[2]int32{oldTop, newTop}]; a != nil {
		return a
	}
	a := &allowance{lead: s.leadOf(newTop), gap: roundingGap, fading: 1}
	s.allowances[[2]int32{oldTop, newTop}], s.allowed = a, append(s.allowed, a)
	olds, news, lead := s.old.itemsOf(oldTop), s.new.itemsOf(newTop), &s.fates[a.lead]
	if s.steps += 40 + len(olds)*len(news); s.steps > maxSteps {
		return a
	}
	stretched := s.stretchesForeign(a.lead)
	a.foreign = s.new.Items[a.lead].Kind == paint.Foreign && (stretched || slices.Contains(olds, lead.partner))
	a.soft = !a.foreign && (lead.dx != 0 || lead.dy != 0 || lead.blurred)
	// An image that lands between pixels is sampled anew, and an SVG one is drawn anew wherever it lands.
	node := &s.New.Nodes[s.new.Items[a.lead].Node]
	a.soft = a.soft || node.Tag == "img" && (lead.blurred || (lead.dx != 0 || lead.dy != 0) && strings.Contains(node.Content, "svg"))
	a.reflowed = oldTop == pagemap.None && !stretched

	// What lies below a foreign item must not excuse a change in it.
	beneath := false
	for _, item := range news {
		f := &s.fates[item]
		inStep := slices.Contains(olds, f.partner) &&
			(s.new.Items[item].Kind == paint.Flat || f.dx == lead.dx && f.dy == lead.dy && !f.stretched)
		a.soft = a.soft || f.blurred && !a.foreign
		a.admit(f, &s.new.Items[item], inStep || a.foreign && item == a.lead, beneath)
		beneath = beneath || a.foreign && item == a.lead
	}
	beneath = false
	for _, item := range olds {
		switch partner := s.partners[item]; {
		case partner == pagemap.None:
			a.admit(s.fateOfOld(s.old.Items[item]), &s.old.Items[item], false, beneath)
		case !slices.Contains(news, partner):
			a.admit(&s.fates[partner], &s.old.Items[item], false, beneath)
		}
		beneath = beneath || a.foreign && item == lead.partner
	}
	if !stretched {
		a.backdrops = [2]rgb{backdrop(s.old, olds), backdrop(s.new, news)}
		a.addTint(a.backdrops[0], a.backdrops[1])
	}
	if a.foreign && len(lead.faded) > 0 {
		a.fading = s.new.Inherited[s.new.Items[a.lead].Node].Opacity / s.old.Inherited[s.old.Items[lead.partner].Node].Opacity
		a.tinted = append(a.tinted, lead.faded...)
	}
	return a
}

func (s *scan) stretchesForeign(item int32) bool {
	return s.new.Items[item].Kind == paint.Foreign && s.fates[item].stretched
}

// admit adds what one item may do to the pixel. It is in step if it covers the pixel in both images, in the same way.
func (a *allowance) admit(f *fate, item *paint.Item, inStep, beneath bool) {
	own := slices.Concat(f.redrawn, f.faded)
	if item.Kind == paint.Foreign && inStep {
		own = f.redrawn
	}
	var colours []*edits.Edit
	for _, change := range f.recoloured {
		colours = append(colours, change.Edits...)
	}
	flat := item.Kind == paint.Flat
	switch {
	case flat && (beneath || inStep && (a.foreign || item.Opaque && len(own) == 0)):
		// The backdrops tell what these do.
		a.tinted = append(append(a.tinted, own...), colours...)
		a.backdropMoved = a.backdropMoved || !inStep && (f.partner != pagemap.None || len(own)+len(colours) == 0)
	// The box of a shadow, or of what is adrift, is far larger than what it covers.
	case min(item.Box.Width, item.Box.Height) > hairline && (beneath || a.foreign && (item.Edge() || item.Kind == paint.Adrift)):
		if len(own)+len(colours) > 0 || !inStep {
			a.gap = seenThroughGap
		}
	case len(own) > 0:
		a.redrawn = append(a.redrawn, own...)
	case !inStep:
		a.redrawn, a.reflowed = append(a.redrawn, colours...), f.partner != pagemap.None || len(colours) == 0 || a.reflowed
	case flat:
		a.redrawn = append(a.redrawn, colours...)
	default:
		for _, change := range f.recoloured {
			from, fromKnown := css.ParseColour(change.From)
			to, toKnown := css.ParseColour(change.To)
			// How a translucent colour looks depends on all that is below it.
			if !fromKnown || !toKnown || from[3] != to[3] {
				a.redrawn = append(a.redrawn, change.Edits...)
			} else {
				a.addTint(channels(from), channels(to))
				a.tinted = append(a.tinted, change.Edits...)
			}
		}
	}
}
