// Package edits reduces the differences between two matched page maps to the few edits that a person made.
// It does not look at pixels, so some of its edits may not show.
package edits

import (
	"errors"
	"strings"

	"stepglass/core/cause"
	"stepglass/core/cause/frommaps/match"
	"stepglass/core/cause/pagemap"
)

// ErrTooComplex ends the work on maps that would take more than a few seconds.
var ErrTooComplex = errors.New("the page maps differ in too many ways to be compared")

// maxSteps counts declarations and ancestors looked at.
const maxSteps = 20_000_000

// Place is a node in both maps. One of the two is [pagemap.None] for what came or went.
type Place struct{ Old, New int32 }

// Edit is one thing that was changed, with all that follows from it.
type Edit struct {
	// Cause has the kind, the edit and what goes with it. The key, the text and the regions are still to come.
	cause.Cause
	// Identity is what the key is made of.
	Identity []string
	// Unknown is set where the map lacks some of what the edit shows, so that the identity needs the pixels too.
	Unknown bool
	// Places are where it applies, without the descendants that only inherit it.
	Places []Place

	// Wraps is set for a wrapper that came or went around what stayed.
	Wraps bool
	// note follows the change in the edit's text.
	note string
	// placed is set where the places are known beforehand, and are not those at which properties change.
	placed bool
	// pooled is set where the element is named only once all the places are known.
	pooled bool
}

// Change is a property with another value on one element.
type Change struct {
	Property, From, To string
	// Declared is set for a property that styles lack, whose values are those in the rules.
	Declared bool
	Edits    []*Edit
}

// List is all that differs.
type List struct {
	*match.Pairs
	Edits []*Edit
	// These are by new node. Own has the edit that added or moved a node or changed its content.
	Changes [][]Change
	Own     [][]*Edit
	// Removed is by old node.
	Removed []*Edit
	// Environment is nil if that is the same.
	Environment *Edit
}

type finder struct {
	*List
	old, new   *side
	byIdentity map[string]*Edit
	steps      int

	// rearranged has, by new node, the edit that last changed its list of children.
	rearranged []*Edit
	// reclassed has, by new node, the nearest change of classes on it or above it.
	reclassed []*classChange
	tokens    []token
	variables map[variableUse][]*Edit
	styles    map[[2]int32][]Change
	// viaVariable has the edits of variables by the two colours that they were seen to make.
	viaVariable map[[2]string]*Edit
}

// Find lists the edits.
func Find(pairs *match.Pairs) (*List, error) {
	count := len(pairs.New.Nodes)
	f := &finder{
		List:       &List{Pairs: pairs, Changes: make([][]Change, count), Own: make([][]*Edit, count), Removed: make([]*Edit, len(pairs.Old.Nodes))},
		byIdentity: map[string]*Edit{}, rearranged: make([]*Edit, count), reclassed: make([]*classChange, count),
		variables: map[variableUse][]*Edit{}, styles: map[[2]int32][]Change{}, viaVariable: map[[2]string]*Edit{},
	}
	f.old, f.new = newSide(pairs.Old, &f.steps), newSide(pairs.New, &f.steps)
	if f.Environment = Environment(pairs.Old.Environment, pairs.New.Environment); f.Environment != nil {
		f.Edits = append(f.Edits, f.Environment)
	}
	f.findClassChanges()
	f.findStructure()
	f.findTokens()
	f.findStyles()
	if f.steps > maxSteps {
		return nil, ErrTooComplex
	}
	for _, edit := range f.Edits {
		if edit.pooled {
			edit.Element = f.commonName(edit.Places)
			edit.Identity = append(edit.Identity, edit.Element)
		}
	}
	return f.List, nil
}

// edit gives the one edit that has this identity.
func (f *finder) edit(kind cause.Kind, element string, identity ...string) *Edit {
	key := string(kind) + "\x00" + strings.Join(identity, "\x00")
	if f.byIdentity[key] == nil {
		f.byIdentity[key] = &Edit{Cause: cause.Cause{Kind: kind, Element: element}, Identity: identity}
		f.Edits = append(f.Edits, f.byIdentity[key])
	}
	return f.byIdentity[key]
}

func (e *Edit) at(place Place) *Edit {
	if len(e.Places) == 0 || e.Places[len(e.Places)-1] != place {
		e.Places = append(e.Places, place)
	}
	return e
}

// commonName is a class or a tag that all the places have, or else the name of the first.
func (f *finder) commonName(places []Place) string {
	first := &f.New.Nodes[places[0].New]
	counts := map[string]int{}
	for _, place := range places {
		node := &f.New.Nodes[place.New]
		for _, class := range node.StableClasses() {
			counts["."+class]++
		}
		counts[node.Tag]++
	}
	for _, class := range first.StableClasses() {
		if counts["."+class] >= len(places) {
			return "." + class
		}
	}
	if len(places) > 1 && counts[first.Tag] == len(places) && first.Tag != "div" && !first.IsPseudo() {
		return first.Tag
	}
	return f.New.Name(places[0].New)
}

// both reports whether a new node has a partner, and both have more than a tag.
func (f *finder) both(node int32) bool {
	old := f.ToOld[node]
	return old != pagemap.None && !f.Old.Nodes[old].Boxless() && !f.New.Nodes[node].Boxless()
}
