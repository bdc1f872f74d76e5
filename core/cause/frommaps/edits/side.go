package edits

import (
	"strings"

	"stepglass/core/cause/css"
	"stepglass/core/cause/pagemap"
)

const (
	maxVariableDepth = 16
	maxValueBytes    = 2000
)

// side is one map with the answers of its cascade.
type side struct {
	*pagemap.Map
	cascade      *pagemap.Cascade
	winners      []map[string]pagemap.Winner
	spelt        []string
	declarations map[declaration]bool
	resolved     map[definition]string
	lacking      map[ruleSetUse][]string
	// partlyRead is set where some sheet could not be read.
	partlyRead bool
	steps      *int
}

type declaration struct{ selector, name, value string }

type ruleSetUse struct {
	set     int32
	untyped bool
}

// definition is a custom property on the node that declares it.
type definition struct {
	node int32
	name string
}

func newSide(m *pagemap.Map, steps *int) *side {
	s := &side{
		Map: m, cascade: pagemap.NewCascade(m.Rules), steps: steps, declarations: map[declaration]bool{}, resolved: map[definition]string{},
		lacking: map[ruleSetUse][]string{}, winners: make([]map[string]pagemap.Winner, len(m.RuleSets)), spelt: make([]string, len(m.Rules)),
	}
	for i, rule := range m.Rules {
		var text strings.Builder
		for _, made := range rule.Declarations {
			text.WriteString(made.Name + ":" + made.Value + ";")
			s.declarations[declaration{rule.Selector, made.Name, made.Value}] = true
		}
		s.spelt[i] = text.String()
		s.partlyRead = s.partlyRead || rule.Computed
	}
	return s
}

func (s *side) rulesOf(node int32) []int32 {
	if set := s.Nodes[node].RuleSet; set != pagemap.None {
		return s.RuleSets[set]
	}
	return nil
}

func (s *side) winnersOf(node int32) map[string]pagemap.Winner {
	set := s.Nodes[node].RuleSet
	if *s.steps++; set == pagemap.None || *s.steps > maxSteps {
		return nil
	}
	if s.winners[set] == nil {
		for _, rule := range s.RuleSets[set] {
			*s.steps += 4 * len(s.Rules[rule].Declarations)
		}
		if *s.steps > maxSteps {
			return nil
		}
		s.winners[set] = s.cascade.Winners(s.RuleSets[set])
	}
	return s.winners[set]
}

// define finds the declaration from which a node has a custom property. Without one, the node is None.
func (s *side) define(node int32, name string) (int32, pagemap.Winner) {
	for ; node != pagemap.None; node = s.Nodes[node].Parent {
		if winner, ok := s.winnersOf(node)[name]; ok && winner.Value != "inherit" {
			return node, winner
		}
	}
	return node, pagemap.Winner{}
}

// variable gives a custom property's value on a node, with the variables in it replaced.
func (s *side) variable(node int32, name string, depth int) string {
	at, winner := s.define(node, name)
	if at == pagemap.None || winner.Value == "initial" {
		return ""
	}
	value, done := s.resolved[definition{at, name}]
	if !done {
		// One that refers to itself finds nothing.
		s.resolved[definition{at, name}] = ""
		value = s.resolve(at, winner.Value, depth+1)
		s.resolved[definition{at, name}] = value
	}
	return value
}

// resolve replaces the variables in a value, and spells it as a computed one as far as it can.
func (s *side) resolve(node int32, value string, depth int) string {
	*s.steps += len(value) / 8
	if strings.Contains(value, "var(") && depth < maxVariableDepth && len(value) < maxValueBytes {
		value = css.WithHexColours(css.Rewrite(value, func(word string) string {
			arguments, ok := strings.CutPrefix(word, "var(")
			if !ok {
				return word
			}
			name, fallback, _ := strings.Cut(strings.TrimSuffix(arguments, ")"), ",")
			if found := s.variable(node, strings.TrimSpace(name), depth); found != "" {
				return found
			}
			return s.resolve(node, strings.TrimSpace(fallback), depth+1)
		}))
	}
	return css.InPixels(value[:min(len(value), maxValueBytes)], s.Value(s.Nodes[0].Style, "font-size"))
}

// declared is the resolved value that the rules give a property, or "".
func (s *side) declared(node int32, longhand string) string {
	if winner, ok := s.winnersOf(node)[longhand]; ok {
		return s.resolve(node, winner.Value, 0)
	}
	return ""
}
