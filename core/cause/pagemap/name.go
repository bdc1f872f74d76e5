package pagemap

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// StableName gives the part of a class or an id that a person wrote, which is "" for one that a tool made up.
func StableName(name string) string {
	for _, prefix := range []string{"css-", "sc-", "jsx-", "svelte-", "emotion-", "astro-", "ng-tns-", ":r", "«r", "_r_", "radix-"} {
		if strings.HasPrefix(name, prefix) {
			return ""
		}
	}
	for start := 0; start < len(name); {
		end := start + strings.IndexAny(name[start:]+"_", "-_")
		if looksRandom(name[start:end]) {
			return strings.Trim(name[:start], "-_")
		}
		start = end + 1
	}
	return name
}

// looksRandom counts the turns between digits, small letters and capitals, of which a word has few.
func looksRandom(word string) bool {
	turns, last := 0, 0
	for i, r := range word {
		kind := slices.Index([]bool{unicode.IsDigit(r), unicode.IsLower(r), unicode.IsUpper(r)}, true)
		if kind < 0 {
			return false
		}
		if i > 0 && kind != last && (kind != 1 || last != 2) {
			turns++
		}
		last = kind
	}
	return len(word) >= 5 && turns >= 2 && 4*turns >= len(word)
}

// StableClasses leaves out what tools made up.
func (l *Look) StableClasses() (classes []string) {
	for class := range strings.FieldsSeq(l.Classes) {
		if class = StableName(class); class != "" {
			classes = append(classes, class)
		}
	}
	return classes
}

func plain(name string) bool {
	odd := func(r rune) bool { return r != '-' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return name != "" && len(name) <= 60 && !unicode.IsDigit(rune(name[0])) && !strings.ContainsFunc(name, odd) && StableName(name) == name
}

// ownName is a selector from the element alone. It reports whether that says more than the tag.
func (n *Node) ownName() (string, bool) {
	tag := n.Tag
	if tag == "div" {
		tag = ""
	}
	if plain(n.ID) && !strings.ContainsAny(n.ID, "0123456789") {
		return tag + "#" + n.ID, true
	}
	if plain(n.TestID) {
		return tag + "[data-testid=" + n.TestID + "]", true
	}
	for class := range strings.FieldsSeq(n.Classes) {
		if plain(class) {
			return tag + "." + class, true
		}
	}
	return n.Tag, strings.Contains(n.Tag, "-") || !slices.Contains([]string{"div", "span", "slot", "a", "p", "li", "b", "i", "em", "strong", "small", "svg", "img", "body", "html"}, n.Tag)
}

// Element is the node itself, or the element that a text or a pseudo-element belongs to.
func (m *Map) Element(node int32) int32 {
	for n := &m.Nodes[node]; n.Parent != None && (n.IsText() || n.IsPseudo() || n.Tag == "slot"); n = &m.Nodes[node] {
		node = n.Parent
	}
	return node
}

// Name is a short selector for people, such as "td.total". It is the same wherever the component is used.
func (m *Map) Name(node int32) string {
	const furthestAncestor = 4
	element := m.Element(node)
	name, telling := m.Nodes[element].ownName()
	for up, above := 0, m.Nodes[element].Parent; !telling && above != None && up < furthestAncestor; up, above = up+1, m.Nodes[above].Parent {
		var outer string
		if outer, telling = m.Nodes[above].ownName(); telling {
			name = outer + " " + name
		}
	}
	if m.Nodes[node].IsPseudo() {
		name += m.Nodes[node].Tag
	}
	return name
}

// Selectors gives, for each node, one that finds its element and no other in the map.
func (m *Map) Selectors(nodes []int32) (selectors []string) {
	for _, node := range nodes {
		// A selector does not reach into a frame.
		for at := node; at > 0; at = m.Nodes[at].Parent {
			if m.Nodes[at].Tag == "html" {
				node = m.Nodes[at].Parent
			}
		}
		var path []string
		for at := m.Element(node); ; at = m.Element(m.Nodes[at].Parent) {
			name, _ := m.Nodes[at].ownName()
			if m.Nodes[at].Parent == None || m.count(name, 0) == 1 {
				path = append(path, name)
				break
			}
			if m.count(name, m.Nodes[at].Parent) > 1 {
				name += ":nth-child(" + strconv.Itoa(int(m.Nodes[at].Position)) + ")"
			}
			path = append(path, name)
		}
		slices.Reverse(path)
		if selector := strings.Join(path, " "); !slices.Contains(selectors, selector) {
			selectors = append(selectors, selector)
		}
	}
	return selectors
}

// count stops at two. It takes a selector from ownName, and looks in a subtree.
func (m *Map) count(selector string, root int32) (found int) {
	cut := strings.IndexAny(selector+".", ".#[")
	tag, rest := selector[:cut], selector[cut:]
	for i := root + 1; i < m.Nodes[root].End && found < 2; i++ {
		if n := &m.Nodes[i]; n.Tag == "html" {
			i = n.End - 1
		} else if (tag == "" || tag == n.Tag) && (rest == "" || rest[1:] == n.ID || n.TestID != "" && rest == "[data-testid="+n.TestID+"]" ||
			rest[0] == '.' && strings.Contains(n.Classes, rest[1:]) && slices.Contains(strings.Fields(n.Classes), rest[1:])) {
			found++
		}
	}
	return found
}
