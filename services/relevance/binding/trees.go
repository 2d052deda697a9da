package binding

import (
	"tenor/services/relevance/boost"
	"tenor/services/relevance/story"
)

// Trees is Tenor's own method: boosted trees that weigh an entity's nearest
// mentions against its rivals', with its focus and role. It needs no parser,
// and its probabilities are calibrated.
type Trees struct{ *boost.Model }

// slight is the probability below which a link is not worth passing on.
const slight = 0.1

// Bind implements Method.
func (t Trees) Bind(s *story.Story, known Known) []Link {
	pairs := NearPairs(s)
	p := t.Classify(func(rows *boost.Rows) { Describe(rows, s, known, pairs) })
	links := make([]Link, 0, 2*len(s.Expressions))
	for i, pair := range pairs {
		if probability := p[i*Labels+relevant]; probability >= slight {
			links = append(links, Link{Pair: pair, Probability: probability})
		}
	}
	return links
}

// NearPairs returns what Trees judges: each expression with the entities that are near it, type by type.
func NearPairs(s *story.Story) []Pair {
	pairs := make([]Pair, 0, 4*len(s.Expressions))
	for _, cast := range s.Casts {
		for i := range s.Expressions {
			pairs = appendNear(pairs, cast, &s.Expressions[i])
		}
	}
	return pairs
}
