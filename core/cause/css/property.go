package css

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// set holds names, and as prefixes those that end in "-".
type set map[string]bool

func newSet(names string) set {
	s := set{}
	for name := range strings.FieldsSeq(names) {
		s[name] = true
	}
	return s
}

func (s set) has(name string) bool {
	for i := range len(name) {
		if name[i] == '-' && s[name[:i+1]] {
			return true
		}
	}
	return s[name]
}

var (
	// Generated text is recorded as text. Playwright sets the caret's colour while it captures.
	neverShows = newSet(`transition transition- animation animation- cursor pointer-events user-select touch-action will-change
		content caret-color scroll-behavior scroll-margin scroll-margin- scroll-padding scroll-padding- overscroll-
		overflow-anchor text-size-adjust print-color-adjust speak -webkit-tap- -webkit-user- -moz- view-transition-`)
	computed = newSet(`display position float box-sizing min-width min-height max-width max-height overflow vertical-align visibility
		opacity color background-color background-image background-size background-position background-repeat border-radius box-shadow
		outline- filter backdrop-filter font-family font-size font-weight font-style letter-spacing word-spacing text-align text-indent
		text-transform text-decoration-line text-decoration-color text-decoration-style text-shadow white-space direction width height
		margin- padding- line-height transform top right bottom left grid-template-columns grid-template-rows z-index flex- justify-content
		align- gap order list-style-type list-style-position border-collapse border-spacing border-top- border-right- border-bottom-
		border-left- appearance accent-color object-fit fill stroke stroke-width`)
	inherited = newSet(`color font- line-height letter-spacing word-spacing text-align text-indent text-transform text-shadow
		white-space direction visibility list-style- border-collapse border-spacing accent-color fill stroke stroke-width`)
	paintOnly = newSet(`color background- border-radius box-shadow outline- opacity visibility filter backdrop-filter text-shadow
		text-decoration- text-underline- z-index fill stroke stroke- accent-color object- clip-path mask mask- mix-blend-mode
		checked value disabled`)
	letters = newSet(`color font- letter-spacing word-spacing text-transform text-shadow white-space direction visibility`)
	// Computed styles give these only after layout, unless they are typed.
	sized = newSet(`width height margin- padding- line-height top right bottom left grid-template-`)
	// These change how all that is inside an element is drawn.
	group = newSet(`opacity filter transform z-index position overflow text-decoration- layer`)
)

// NeverShows reports whether a property makes no difference to a still picture.
func NeverShows(property string) bool { return neverShows.has(property) }

// Computed reports whether a map's styles have the property wherever it can show. For others, it has only the rules.
func Computed(property string) bool { return computed.has(property) }

// Inherited knows the properties that a map's styles have.
func Inherited(property string) bool { return inherited.has(property) }

// Moves reports whether a property can change a box.
func Moves(property string) bool {
	return !paintOnly.has(property) && !strings.HasSuffix(property, "-color")
}

// ShapesLetters reports whether a property changes how an element's own text is drawn.
func ShapesLetters(property string) bool { return letters.has(property) }

// Sized reports whether an untyped style lacks the property.
func Sized(property string) bool { return sized.has(property) }

// ActsOnSubtree reports whether a property changes how descendants look, though they do not inherit it.
func ActsOnSubtree(property string) bool { return group.has(property) }

// The physical sides that each suffix stands for, in left-to-right horizontal writing.
var sidesOf = map[string][]string{
	"": {"top", "right", "bottom", "left"}, "-top": {"top"}, "-right": {"right"}, "-bottom": {"bottom"}, "-left": {"left"},
	"-inline": {"left", "right"}, "-inline-start": {"left"}, "-inline-end": {"right"},
	"-block": {"top", "bottom"}, "-block-start": {"top"}, "-block-end": {"bottom"},
}

var shorthands = map[string]string{
	"background":      "background-color background-image background-size background-position background-repeat",
	"font":            "font-family font-size font-weight font-style line-height",
	"outline":         "outline-style outline-width outline-color",
	"text-decoration": "text-decoration-line text-decoration-color text-decoration-style",
	"list-style":      "list-style-type list-style-position",
	"flex":            "flex-grow flex-shrink flex-basis",
	"flex-flow":       "flex-direction flex-wrap",
	"place-items":     "align-items justify-items",
	"place-content":   "align-content justify-content",
	"grid-template":   "grid-template-columns grid-template-rows",
	"inline-size":     "width", "min-inline-size": "min-width", "max-inline-size": "max-width",
	"block-size": "height", "min-block-size": "min-height", "max-block-size": "max-height",
}

// A map's styles have these only whole, so the cascade needs names of their own for the parts.
var partsOf = map[string][]string{
	"border-radius":       {"border-top-left-radius", "border-top-right-radius", "border-bottom-right-radius", "border-bottom-left-radius"},
	"gap":                 {"row-gap", "column-gap"},
	"overflow":            {"overflow-x", "overflow-y"},
	"white-space":         {"white-space-collapse", "text-wrap-mode"},
	"background-position": {"background-position-x", "background-position-y"},
}

// Parts gives the longhands of a property that styles have whole, or else the property itself.
func Parts(property string) []string {
	if parts, ok := partsOf[property]; ok {
		return parts
	}
	return []string{property}
}

// Whole is the reverse of [Parts].
func Whole(longhand string) string {
	for whole, parts := range partsOf {
		if slices.Contains(parts, longhand) {
			return whole
		}
	}
	return longhand
}

// Longhands gives the physical properties that a declaration sets.
func Longhands(name string) (longhands []string) {
	if list, ok := shorthands[name]; ok {
		for property := range strings.FieldsSeq(list) {
			longhands = append(longhands, Parts(property)...)
		}
		return longhands
	}
	for _, box := range []string{"margin", "padding", "inset", "border"} {
		rest, ok := strings.CutPrefix(name, box)
		aspects := []string{""}
		if box == "border" {
			aspects = []string{"-width", "-style", "-color"}
			if at := slices.IndexFunc(aspects, func(aspect string) bool { return strings.HasSuffix(rest, aspect) }); at >= 0 {
				rest, aspects = strings.TrimSuffix(rest, aspects[at]), aspects[at:at+1]
			}
		}
		if !ok || sidesOf[rest] == nil {
			continue
		}
		for _, side := range sidesOf[rest] {
			for _, aspect := range aspects {
				longhands = append(longhands, strings.TrimPrefix(box+"-"+side+aspect, "inset-"))
			}
		}
		return longhands
	}
	return Parts(name)
}

// InPixels turns each rem in a value into px.
func InPixels(value, rootFontSize string) string {
	if !strings.Contains(value, "rem") {
		return value
	}
	return Rewrite(value, func(word string) string {
		if rems, ok := Length(word, "rem"); ok {
			return strconv.FormatFloat(math.Round(rems*Px(rootFontSize)*1000)/1000, 'f', -1, 64) + "px"
		}
		return word
	})
}
