package take

import (
	"slices"
	"strings"

	"stepglass/core/cause/css"
	"stepglass/core/cause/pagemap"
)

// addRules keeps the declarations that can show: those that win on some element, and the custom properties that
// they use. It needs the map's values and nodes.
func addRules(m *pagemap.Map, collected *pagemap.Collected, clean cleaner) {
	fonts := fontNames(m)
	rules := make([]pagemap.Rule, len(collected.Rules))
	for i, rule := range collected.Rules {
		rules[i] = pagemap.Rule{
			Selector: withoutAttributeText(rule.Selector), Layered: rule.Layered, Conditional: rule.Conditional, Computed: rule.Computed,
			Declarations: slices.DeleteFunc(css.Declarations(rule.CSS), func(d css.Declaration) bool { return css.NeverShows(d.Name) }),
		}
		if rule.List != "" {
			rules[i].List = int(digest(rule.List))
		}
	}
	sets, setOfNode := distinctSets(collected.Nodes)
	dropOverridden(rules, sets)
	dropUnusedVariables(m, rules, collected.Nodes[0].Rules)

	ruleNumbers, setNumbers := map[int32]int32{}, make([]int32, len(sets))
	for i, set := range sets {
		var kept []int32
		for _, index := range set {
			rule := rules[index]
			if len(rule.Declarations) == 0 {
				continue
			}
			if _, seen := ruleNumbers[index]; !seen {
				rule.Selector = clean.name(rule.Selector)
				for n, declaration := range rule.Declarations {
					rule.Declarations[n].Name = clean.name(declaration.Name)
					rule.Declarations[n].Value = clean.value(declaration.Value, func(quoted string) bool { return fonts[strings.Trim(quoted, `"'`)] })
				}
				ruleNumbers[index], m.Rules = int32(len(m.Rules)), append(m.Rules, rule)
			}
			kept = append(kept, ruleNumbers[index])
		}
		setNumbers[i] = pagemap.None
		if kept != nil {
			setNumbers[i], m.RuleSets = int32(len(m.RuleSets)), append(m.RuleSets, kept)
		}
	}
	for node, set := range setOfNode {
		m.Nodes[node].RuleSet = setNumbers[set]
	}
}

// withoutAttributeText empties the longer strings of a selector, such as a URL or a title, which the page does not show.
func withoutAttributeText(selector string) string {
	const longestKeyword = 16
	pieces := strings.Split(selector, `"`)
	for i := 1; i < len(pieces); i += 2 {
		if len(pieces[i]) > longestKeyword || strings.ContainsAny(pieces[i], "?@= ") {
			pieces[i] = "…"
		}
	}
	return strings.Join(pieces, `"`)
}

func fontNames(m *pagemap.Map) map[string]bool {
	fonts, lists := map[string]bool{}, map[string]bool{}
	for style := range m.Styles {
		if list := m.Value(int32(style), "font-family"); !lists[list] {
			lists[list] = true
			for _, font := range css.Split(list, ",") {
				fonts[strings.Trim(font, `"`)] = true
			}
		}
	}
	return fonts
}

func distinctSets(nodes []pagemap.CollectedNode) (sets [][]int32, setOfNode []int) {
	numbers := map[string]int{}
	var key []byte
	for _, node := range nodes {
		key = key[:0]
		for _, rule := range node.Rules {
			key = append(key, byte(rule), byte(rule>>8), byte(rule>>16))
		}
		number, seen := numbers[string(key)]
		if !seen {
			number, sets = len(sets), append(sets, node.Rules)
			numbers[string(key)] = number
		}
		setOfNode = append(setOfNode, number)
	}
	return sets, setOfNode
}

func dropOverridden(rules []pagemap.Rule, sets [][]int32) {
	cascade, wins := pagemap.NewCascade(rules), map[*css.Declaration]bool{}
	for _, set := range sets {
		for _, winner := range cascade.Winners(set) {
			wins[winner.Declaration] = true
		}
	}
	for i := range rules {
		var kept []css.Declaration
		for n := range rules[i].Declarations {
			if declaration := &rules[i].Declarations[n]; wins[declaration] {
				kept = append(kept, *declaration)
			}
		}
		rules[i].Declarations = kept
	}
}

// dropUnusedVariables also spares the root's tokens whose values show, since a build may have copied those into the rules.
func dropUnusedVariables(m *pagemap.Map, rules []pagemap.Rule, rootRules []int32) {
	values, used := map[string][]string{}, map[string]bool{}
	var pending []string
	for _, rule := range rules {
		for _, declaration := range rule.Declarations {
			if css.Custom(declaration.Name) {
				values[declaration.Name] = append(values[declaration.Name], declaration.Value)
			} else {
				pending = append(pending, declaration.Value)
			}
		}
	}
	for i := 0; i < len(pending); i++ {
		for name := range css.Variables(pending[i]) {
			if !used[name] {
				used[name], pending = true, append(pending, values[name]...)
			}
		}
	}
	shown := map[string]bool{}
	for _, value := range m.Values {
		for _, word := range append(css.Split(value, " ,"), value) {
			if colour, ok := css.ParseColour(word); ok && colour[3] > 0 {
				shown[string(colour[:3])] = true
			}
			shown[word] = true
		}
	}
	for _, index := range rootRules {
		for _, token := range rules[index].Declarations {
			colour, isColour := css.TokenColour(token.Value)
			used[token.Name] = used[token.Name] || isColour && shown[string(colour[:3])] || rules[index].Computed && shown[css.InPixels(token.Value, m.Value(m.Nodes[0].Style, "font-size"))]
		}
	}
	for i := range rules {
		rules[i].Declarations = slices.DeleteFunc(rules[i].Declarations, func(d css.Declaration) bool { return css.Custom(d.Name) && !used[d.Name] })
	}
}
