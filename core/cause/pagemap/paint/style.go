package paint

import (
	"math"
	"strconv"
	"strings"

	"stepglass/core/cause/css"
	"stepglass/core/cause/pagemap"
)

// Sides are in the order in which CSS gives them.
var Sides = [4]string{"top", "right", "bottom", "left"}

// facts is what painting needs of a computed style. Lengths are in CSS pixels.
type facts struct {
	background css.Colour
	// textured is set for a background that is not one known colour.
	textured, insetShadow   bool
	invisible               bool
	opacity                 float64
	blurs, frosts, filtered bool
	// warped is set where a transform makes the box a mere bound.
	warped bool
	// inward and outward are how far borders, corners, shadows and outlines reach from each edge.
	inward, outward      [4]float64
	radius               float64
	radiusIsShare, clips bool
	// smear is how far a filter carries paint, and letterReach how far letters may stray from their line's box.
	smear, letterReach, fontSize float64
	marker, outOfFlow            bool
	// stacked is set for what is painted after the flow, and context where it takes its stacked descendants with it.
	stacked, context bool
	z                int
}

func factsOf(m *pagemap.Map, style int32) (f facts) {
	value := func(property string) string { return m.Value(style, property) }
	is := func(property string) bool { return value(property) != "" && value(property) != "none" }
	var known bool
	f.background, known = css.ParseColour(value("background-color"))
	f.textured = is("background-image") || !known && is("background-color")
	f.invisible = value("visibility") == "hidden" || value("visibility") == "collapse"
	var err error
	if f.opacity, err = strconv.ParseFloat(value("opacity"), 64); err != nil {
		f.opacity = 1
	}
	f.filtered, f.frosts = is("filter"), is("backdrop-filter")
	for _, filter := range css.Split(value("filter"), " ") {
		name, arguments, _ := strings.Cut(strings.TrimSuffix(filter, ")"), "(")
		f.smear += 3 * longest(arguments)
		// Any filter but a shadow can be made to hide words.
		f.blurs = f.blurs || name != "none" && name != "drop-shadow" && arguments != "0px"
	}
	transform := value("transform")
	f.warped = strings.Contains(transform, "rotate") || strings.Contains(transform, "skew") ||
		strings.HasPrefix(transform, "matrix") && !strings.HasPrefix(transform, "matrix(1, 0, 0, 1,")
	f.radiusIsShare, f.clips = strings.Contains(value("border-radius"), "%"), is("overflow") && value("overflow") != "visible"
	f.radius, f.fontSize = longest(value("border-radius")), css.Px(value("font-size"))
	f.letterReach = max(2, f.fontSize/6) + 2.5*longest(value("text-shadow"))
	f.marker = value("display") == "list-item" && is("list-style-type")
	f.readEdges(value)

	position := value("position")
	f.outOfFlow = position == "absolute" || position == "fixed"
	f.z, err = strconv.Atoi(value("z-index"))
	if is("layer") {
		f.z = math.MaxInt32 + 1
	}
	f.context = err == nil || position == "fixed" || position == "sticky" || f.opacity < 1 || f.filtered || f.frosts || is("transform") || is("layer")
	f.stacked = f.context || position != "static" && position != ""
	return f
}

func (f *facts) readEdges(value func(string) string) {
	var outline, offset float64
	if style := value("outline-style"); style != "none" && style != "" {
		// A focus ring is wider than it says.
		outline, offset = css.Px(value("outline-width"))+2, css.Px(value("outline-offset"))
	}
	for i, side := range Sides {
		f.inward[i] = css.Px(value("border-" + side + "-width"))
		if outline > 0 {
			f.inward[i], f.outward[i] = max(f.inward[i], 2-offset), max(0, outline+offset)
		}
	}
	for _, shadow := range css.Split(value("box-shadow"), ",") {
		words := css.Split(shadow, " ")
		if colour, ok := css.ParseColour(words[0]); len(words) < 5 || ok && colour[3] == 0 {
			continue
		}
		if len(words) > 5 {
			f.insetShadow = true
			continue
		}
		x, y, reach := css.Px(words[1]), css.Px(words[2]), 1.5*css.Px(words[3])+css.Px(words[4])+1
		for i, shift := range [4]float64{-y, x, y, -x} {
			f.outward[i] = max(f.outward[i], reach+shift)
		}
	}
}

// longest gives the greatest length in a value.
func longest(value string) (length float64) {
	for _, word := range css.Split(value, " ,/") {
		length = max(length, math.Abs(css.Px(word)))
	}
	return length
}

// corner bounds the radius of a box's corners.
func (f *facts) corner(box pagemap.Rect) float64 {
	if f.radiusIsShare {
		return float64(max(box.Width, box.Height)) / pagemap.Unit / 2
	}
	return min(f.radius, float64(min(box.Width, box.Height))/pagemap.Unit)
}
