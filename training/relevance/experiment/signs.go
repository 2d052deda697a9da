package experiment

import (
	"cmp"
	"math"
	"strings"

	"tenor/services/relevance/binding"
	"tenor/services/relevance/story"
	"tenor/shared/learn"
	"tenor/shared/message"
	"tenor/training/relevance"
)

// SignErrors compares entities' mean polarity over a corpus with that of the expressions truly relevant to them.
type SignErrors struct {
	// Covered is the share of the entities with a true score that get a score.
	Covered float64 `json:"covered"`
	// The paper counts neutral as a sign, yet calls the errors "opposite". So
	// Wrong is the share of the covered with any other sign, and Opposite with the opposite one.
	Wrong    float64 `json:"wrong"`
	Opposite float64 `json:"opposite"`
}

// scenarios are those of section V-A.
var scenarios = []struct {
	name string
	rule binding.Rule
}{
	{"document", binding.DocumentLevel},
	{"main_topic", func(_ *story.Story, _ binding.Pair, focus message.Focus) bool { return focus == message.Main }},
	{"sentence", binding.SentenceLevel},
}

type mean struct{ sum, count float64 }

// sign is 0 for a mean "close to zero", which the paper does not put a number on.
func (m mean) sign() float64 {
	if math.Abs(m.sum) <= 0.1*m.count {
		return 0
	}
	return math.Copysign(1, m.sum)
}

func signErrors(examples []*relevance.Example) map[string]SignErrors {
	truth := means(examples, func(x *relevance.Example, p binding.Pair) float64 {
		switch relevant, reversed, _ := x.Pair(p); {
		case !relevant:
			return 0
		case reversed:
			return -1
		}
		return 1
	})
	all := map[string]SignErrors{}
	for _, scenario := range scenarios {
		scores := means(examples, func(x *relevance.Example, p binding.Pair) float64 {
			if label := x.Entity(p.Entity.Index); scenario.rule(x.Story, p, label.Focus) {
				return 1
			}
			return 0
		})
		var covered, wrong, opposite float64
		for entity, want := range truth {
			if got, ok := scores[entity]; ok {
				covered++
				wrong += min(1, math.Abs(got.sign()-want.sign()))
				opposite += max(0, -got.sign()*want.sign())
			}
		}
		all[scenario.name] = SignErrors{
			learn.Round(covered / max(float64(len(truth)), 1)), learn.Round(wrong / max(covered, 1)), learn.Round(opposite / max(covered, 1)),
		}
	}
	return all
}

// means averages each entity's expressions over all stories. Direction is 1 for one that counts, -1 if reversed, and else 0.
func means(examples []*relevance.Example, direction func(*relevance.Example, binding.Pair) float64) map[message.Identity]mean {
	all := map[message.Identity]mean{}
	for _, x := range examples {
		for i := range x.Entities {
			label := x.Entity(i)
			if label == nil {
				continue
			}
			entity := message.Identity{Type: label.Type, Name: cmp.Or(label.Ticker, strings.ToLower(label.Name))}
			for j := range x.Expressions {
				if d := direction(x, binding.Pair{Expression: &x.Expressions[j], Entity: &x.Entities[i]}); d != 0 {
					all[entity] = mean{all[entity].sum + d*x.Expressions[j].Sign(), all[entity].count + 1}
				}
			}
		}
	}
	return all
}
