package pagemap

import "slices"

// A style is stored as its differences from the most similar of this many before it.
const styleWindow = 100

func (c *coder) pageMap(m *Map) {
	c.environment(&m.Environment)
	c.styles(m)
	c.rules(m)
	c.nodes(m)
}

func (c *coder) texts(texts *[]string, limit int) {
	list(c, tablesColumn, texts, &limit)
	for i := range *texts {
		c.text(tablesColumn, &(*texts)[i])
	}
}

func (c *coder) environment(e *Environment) {
	const maxScale = 64_000
	for _, text := range []*string{&e.Name, &e.Version, &e.Platform} {
		c.text(tablesColumn, text)
	}
	e.Viewport.Width, e.Viewport.Height = c.number(tablesColumn, e.Viewport.Width), c.number(tablesColumn, e.Viewport.Height)
	e.Scale = c.index(tablesColumn, e.Scale, maxScale)
	c.flags(tablesColumn, &e.Dark)
	c.texts(&e.FailedFonts, maxProperties)
}

func (c *coder) styles(m *Map) {
	c.texts(&m.Properties, maxProperties)
	c.texts(&m.Values, maxEntries)
	width := len(m.Properties)
	left := min(MaxNodes, MaxStyleCells/max(1, width))
	list(c, stylesColumn, &m.Styles, &left)
	if len(m.Values) == 0 {
		c.fail(ErrDamaged)
	}
	blank, newest := make([]int32, width), 0
	for i := 0; i < len(m.Styles) && c.err == nil; i++ {
		base, back := blank, 0
		if !c.reading {
			back = mostSimilar(m.Styles[max(0, i-styleWindow):i], m.Styles[i])
		}
		if back = c.index(stylesColumn, back, i); back > 0 {
			base = m.Styles[i-back]
		}
		if c.reading {
			m.Styles[i] = slices.Clone(base)
		}
		// Each difference is the number of equal cells before it, then its value. The last count runs to the end.
		style := m.Styles[i]
		for at := 0; c.err == nil; at++ {
			equal := 0
			for !c.reading && at+equal < width && style[at+equal] == base[at+equal] {
				equal++
			}
			if at += c.index(stylesColumn, equal, width-at); at == width {
				break
			}
			c.firstUse(stylesColumn, &style[at], &newest, len(m.Values))
		}
	}
}

// firstUse moves an index in a table, as 0 where it is the one after the highest so far.
func (c *coder) firstUse(column int, value *int32, newest *int, size int) {
	number := int(*value) + 1
	if int(*value) == *newest+1 {
		number = 0
	}
	if number = c.number(column, number) - 1; number < 0 {
		number = *newest + 1
	}
	if number >= size {
		c.fail(ErrDamaged)
		return
	}
	*value, *newest = int32(number), max(*newest, number)
}

// mostSimilar counts back from the end of earlier. It gives 0 if there is none.
func mostSimilar(earlier [][]int32, style []int32) (back int) {
	fewest := len(style)
	for i := len(earlier) - 1; i >= 0 && fewest > 1; i-- {
		differences := 0
		for at, value := range earlier[i] {
			if value != style[at] {
				if differences++; differences >= fewest {
					break
				}
			}
		}
		if differences < fewest {
			fewest, back = differences, len(earlier)-i
		}
	}
	return back
}

func (c *coder) rules(m *Map) {
	left := MaxNodes
	list(c, rulesColumn, &m.Rules, &left)
	left = maxEntries
	for i := 0; i < len(m.Rules) && c.err == nil; i++ {
		rule := &m.Rules[i]
		c.text(rulesColumn, &rule.Selector)
		rule.List = c.number(rulesColumn, rule.List)
		c.flags(rulesColumn, &rule.Layered, &rule.Conditional, &rule.Computed)
		list(c, rulesColumn, &rule.Declarations, &left)
		for n := range rule.Declarations {
			declaration := &rule.Declarations[n]
			c.text(rulesColumn, &declaration.Name)
			c.text(rulesColumn, &declaration.Value)
			c.flags(rulesColumn, &declaration.Important)
		}
	}
	left = MaxNodes
	list(c, rulesColumn, &m.RuleSets, &left)
	left = maxEntries
	newest := None
	for i := 0; i < len(m.RuleSets) && c.err == nil; i++ {
		list(c, rulesColumn, &m.RuleSets[i], &left)
		for n := range m.RuleSets[i] {
			c.firstUse(rulesColumn, &m.RuleSets[i][n], &newest, len(m.Rules))
		}
	}
}

func (c *coder) rect(r *Rect, guess Rect) {
	c.length(xColumn, &r.X, guess.X)
	c.length(yColumn, &r.Y, guess.Y)
	c.length(widthColumn, &r.Width, guess.Width)
	c.length(heightColumn, &r.Height, guess.Height)
}

// looks remembers each look, which is spelt out where it is first used.
type looks struct {
	list    []Look
	numbers map[Look]int
}

func (c *coder) look(m *Map, known *looks, node *Node) {
	look := node.Look
	// A text's style is its parent's, and a clip is too often an element's own to be worth sharing.
	look.Clip = (Rect{})
	if look.IsText() {
		look.Style = None
	}
	if number := c.index(treeColumn, known.numbers[look], len(known.list)); number > 0 {
		look = known.list[number-1]
	} else {
		c.text(tablesColumn, &look.Tag)
		c.text(tablesColumn, &look.Classes)
		c.optional(tablesColumn, &look.Style, len(m.Styles))
		c.optional(tablesColumn, &look.RuleSet, len(m.RuleSets))
		c.flags(tablesColumn, &look.Away, &look.Hidden, &look.Cut, &look.Untyped, &look.Clipped)
		known.list = append(known.list, look)
		if !c.reading {
			known.numbers[look] = len(known.list)
		}
	}
	if c.reading {
		node.Look = look
	}
}

func (c *coder) nodes(m *Map) {
	left, linesLeft := MaxNodes, maxEntries
	list(c, treeColumn, &m.Nodes, &left)
	if len(m.Nodes) == 0 {
		c.fail(ErrDamaged)
	}
	known := looks{numbers: map[Look]int{}}
	// open is the path to the node before. Each node says how many of those it closes.
	var open []int32
	var clip Rect
	for i := 0; i < len(m.Nodes) && c.err == nil; i++ {
		node := &m.Nodes[i]
		closed := 0
		for !c.reading && closed < len(open) && open[len(open)-1-closed] != node.Parent {
			closed++
		}
		closed = c.index(treeColumn, closed, max(0, len(open)-1))
		var parent, before Node
		node.Parent = None
		if i > 0 {
			node.Parent = open[len(open)-1-closed]
			parent = m.Nodes[node.Parent]
			before.Box = parent.Box
		}
		if closed > 0 {
			before = m.Nodes[open[len(open)-closed]]
		}
		if open = append(open[:len(open)-closed], int32(i)); len(open) > MaxDepth {
			c.fail(ErrTooLarge)
		}

		c.look(m, &known, node)
		if parent.IsText() || parent.Away || i == 0 && (node.IsText() || node.IsPseudo() || node.Away) {
			c.fail(ErrDamaged)
		}
		if !node.IsText() {
			node.Position = before.Position + int32(c.signed(treeColumn, int(node.Position-before.Position)))
		}
		if node.Boxless() {
			continue
		}
		if node.Clipped {
			another := node.Clip != clip
			c.flags(treeColumn, &another)
			if another {
				c.rect(&node.Clip, parent.Box)
				clip = node.Clip
			}
			node.Clip = clip
		}
		if node.IsText() {
			c.text(contentColumn, &node.Content)
			list(c, treeColumn, &node.Lines, &linesLeft)
			guess := Rect{X: parent.Box.X, Y: parent.Box.Y}
			for n := range node.Lines {
				c.rect(&node.Lines[n], guess)
				guess.Y = node.Lines[n].Y
			}
			continue
		}
		named := node.ID != "" || node.TestID != "" || node.Content != ""
		c.flags(treeColumn, &named)
		if named {
			c.text(contentColumn, &node.ID)
			c.text(contentColumn, &node.TestID)
			c.text(contentColumn, &node.Content)
		}
		guess := Rect{X: parent.Box.X, Y: before.Box.Y, Width: parent.Box.Width}
		if before.IsText() || before.Boxless() {
			guess.Y = parent.Box.Y
		}
		c.rect(&node.Box, guess)
	}
}
