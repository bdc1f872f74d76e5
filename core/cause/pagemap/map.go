// Package pagemap is the description of a page that travels inside its screenshot. docs/page-map.md has the format.
package pagemap

import (
	"strings"

	"stepglass/core/cause/css"
	"stepglass/core/image/raster"
)

// Unit is how many of a [Rect]'s units make a CSS pixel.
const Unit = 64

// The tags of nodes that are no elements. Those of pseudo-elements start with "::" too.
const (
	TextTag = "#text"
	MaskTag = "::mask"
)

// None stands where an index has nothing to point to.
const None = -1

// Rect is measured from the screenshot's corner.
type Rect struct{ X, Y, Width, Height int32 }

// Environment is all that shapes a screenshot besides the page.
type Environment struct {
	Browser
	Viewport raster.Size
	// Scale is how many of the image's pixels make a thousand CSS pixels.
	Scale       int
	Dark        bool
	FailedFonts []string
}

// Map is a page as one screenshot shows it.
type Map struct {
	Environment
	// Nodes are in tree order, so a subtree is a range. The first is the root.
	Nodes []Node
	// Properties names the columns of Styles, whose cells are indexes in Values. "" is a property that cannot show.
	Properties []string
	Values     []string
	Styles     [][]int32
	Rules      []Rule
	// RuleSets are lists of indexes in Rules, in the order of the sheets.
	RuleSets [][]int32

	columns map[string]int
}

// Look is what many nodes have in common.
type Look struct {
	Tag string
	// Classes are separated by single spaces.
	Classes string
	// Style and RuleSet are indexes, or None. A text has its parent's style.
	Style, RuleSet int32
	// These are as in [CollectedNode].
	Away, Hidden, Cut, Untyped bool
	// Clip is what the ancestors leave visible, if Clipped is set.
	Clipped bool
	Clip    Rect
}

// Node is an element, a pseudo-element, a text or a mask.
type Node struct {
	Look
	// Parent is None for the root. End is the index after the last descendant.
	Parent, End int32
	Position    int32
	Box         Rect
	ID, TestID  string
	// Content is the words of a text, or the name of the image that an element shows.
	Content string
	// Lines are the boxes of a text.
	Lines []Rect
}

// Rule is a [CollectedRule] with only the declarations that can matter.
type Rule struct {
	Selector                       string
	Declarations                   []css.Declaration
	Layered, Conditional, Computed bool
	// List is a hash of all the rule's selectors, or 0 if it has just the one.
	List int
}

// IsText reports whether the node is a run of words.
func (l *Look) IsText() bool { return l.Tag == TextTag }

// IsPseudo reports whether the node is a pseudo-element or a mask.
func (l *Look) IsPseudo() bool { return strings.HasPrefix(l.Tag, "::") }

// Boxless reports whether nothing is known of the node but its tag and its place among its siblings.
func (l *Look) Boxless() bool { return l.Away && (l.Style == None || l.IsText()) }

// Value gives a computed property of a style, or "".
func (m *Map) Value(style int32, property string) string {
	if column, ok := m.column(property); ok && style != None {
		return m.Values[m.Styles[style][column]]
	}
	return ""
}

// Has reports whether any style has the property.
func (m *Map) Has(property string) bool {
	_, ok := m.column(property)
	return ok
}

func (m *Map) column(property string) (int, bool) {
	if m.columns == nil {
		m.columns = make(map[string]int, len(m.Properties))
		for i, name := range m.Properties {
			m.columns[name] = i
		}
	}
	column, ok := m.columns[property]
	return column, ok
}

// Children lists a node's children.
func (m *Map) Children(node int32) (children []int32) {
	for child := node + 1; child < m.Nodes[node].End; child = m.Nodes[child].End {
		children = append(children, child)
	}
	return children
}

// Pixels is the rectangle in the image, with its edges rounded as browsers round them.
func (m *Map) Pixels(r Rect) raster.Box {
	x, y := m.pixel(int(r.X)), m.pixel(int(r.Y))
	return raster.Box{X: x, Y: y, Width: m.pixel(int(r.X)+int(r.Width)) - x, Height: m.pixel(int(r.Y)+int(r.Height)) - y}
}

// WholePixels reports whether a length is a whole number of the image's pixels.
func (m *Map) WholePixels(units int32) bool { return int(units)*m.Scale%(1000*Unit) == 0 }

func (m *Map) pixel(units int) int { return (units*m.Scale/1000 + Unit/2) >> 6 }

// Union is the smallest rectangle around both.
func (r Rect) Union(other Rect) Rect {
	x, y := min(r.X, other.X), min(r.Y, other.Y)
	return Rect{x, y, max(r.X+r.Width, other.X+other.Width) - x, max(r.Y+r.Height, other.Y+other.Height) - y}
}

// Link fills in what follows from the nodes' parents: the ends of subtrees, and the styles and boxes of texts.
func (m *Map) Link() {
	for i := len(m.Nodes) - 1; i >= 0; i-- {
		node := &m.Nodes[i]
		node.End = max(node.End, int32(i+1))
		for n, line := range node.Lines {
			if n == 0 {
				node.Box = line
			}
			node.Box = node.Box.Union(line)
		}
		if node.Parent == None {
			continue
		}
		parent := &m.Nodes[node.Parent]
		parent.End = max(parent.End, node.End)
		if node.IsText() && !node.Away {
			node.Style = parent.Style
		}
	}
}
