package pagemap

import (
	"strings"

	"stepglass/core/cause/css"
)

// Winner is the declaration that sets a property on an element.
type Winner struct {
	*css.Declaration
	Rule *Rule
	Rank int
}

// Cascade picks among the rules that match an element. It knows importance, specificity and order,
// and of layers only that they are weaker than the rest; the computed style is there to check it.
type Cascade struct {
	rules     []Rule
	ranks     []int
	longhands map[string][]string
}

// NewCascade keeps the rules, which must not change while it is in use.
func NewCascade(rules []Rule) *Cascade {
	return &Cascade{rules, make([]int, len(rules)), map[string][]string{}}
}

const (
	rankUnlayered = 1 << (32 + iota)
	rankInline
	rankImportant
)

func (c *Cascade) rank(index int32) int {
	if rule := &c.rules[index]; c.ranks[index] == 0 {
		switch {
		case rule.Computed:
			c.ranks[index] = 1
		case rule.Selector == "":
			c.ranks[index] = rankInline
		// A shadow tree's rules for its host and its slots give way to the page's.
		case rule.Layered || strings.Contains(rule.Selector, "::slotted") || strings.HasPrefix(rule.Selector, ":host") && !strings.Contains(rule.Selector, " "):
			c.ranks[index] = 2 + css.Specificity(rule.Selector)
		case strings.Contains(rule.Selector, "::part"):
			c.ranks[index] = rankInline - 1
		default:
			c.ranks[index] = rankUnlayered + css.Specificity(rule.Selector)
		}
	}
	return c.ranks[index]
}

// Winners is by property, as [css.Longhands] names them.
func (c *Cascade) Winners(set []int32) map[string]Winner {
	winners := map[string]Winner{}
	for _, index := range set {
		rule := &c.rules[index]
		for n := range rule.Declarations {
			candidate := Winner{&rule.Declarations[n], rule, c.rank(index)}
			if candidate.Important {
				candidate.Rank += rankImportant
			}
			if c.longhands[candidate.Name] == nil {
				c.longhands[candidate.Name] = css.Longhands(candidate.Name)
			}
			for _, property := range c.longhands[candidate.Name] {
				if winners[property].Rank <= candidate.Rank {
					winners[property] = candidate
				}
			}
		}
	}
	return winners
}
