package focus

import (
	"cmp"

	"tenor/services/relevance/role"
	"tenor/services/relevance/story"
	"tenor/shared/learn"
)

// LargeMargin is the paper's classifier (section IV-G): linear, over the features of Figure 4.
type LargeMargin struct{ *learn.Weights }

// Classify ignores roles, which the paper does not have. Its probabilities are
// a softmax of margins, and so are not calibrated.
func (c LargeMargin) Classify(s *story.Story, _ []role.Estimate) []Estimate {
	estimates := make([]Estimate, len(s.Entities))
	Figure4(s, func(e *story.Entity, inputs []learn.Input) {
		p := estimates[e.Index].Probabilities[:]
		c.Add(p, inputs)
		learn.Softmax(p)
	})
	decide(s, estimates)
	return estimates
}

// The quantities of Figure 4.
const (
	mentions = iota
	paragraphs
	paragraphsAlone
	paragraphsShared
	paragraphGap
	quantities
)

var figure4 = learn.Name("figure 4")

// Figure4 gives use the features of each entity. They are valid only during the call.
func Figure4(s *story.Story, use func(*story.Entity, []learn.Input)) {
	var facts []learn.Feature
	var inputs []learn.Input
	for _, cast := range s.Casts {
		counts := make([][quantities]int, len(cast.Entities))
		var tops [quantities]topTwo
		for rank, p := range presences(cast, byParagraph) {
			counts[rank] = [quantities]int{len(cast.Entities[rank].Mentions), p.units, p.alone, p.shared(), p.gap}
			for q, n := range counts[rank] {
				tops[q].add(n)
			}
		}
		for rank, e := range cast.Entities {
			facts = facts[:0]
			for q, own := range counts[rank] {
				// The paper does not say how "other entities" combine. The greatest is the one to outdo for main topic.
				others, quantity := tops[q].without(own), figure4.Is(q)
				facts = appendFrequency(facts, quantity.Is(0), own)
				facts = appendFrequency(facts, quantity.Is(1), others)
				facts = append(facts, quantity.Is(2).Is(cmp.Compare(own, others)))
			}
			if e.InTitle() {
				facts = append(facts, learn.Name("in title"))
			} else {
				facts = append(facts, learn.Name("not in title"))
			}
			inputs = appendPairs(inputs[:0], facts)
			use(e, inputs)
		}
	}
}

// appendFrequency adds IsThereOnlyOne, IsThereAtLeastThree, IsThereAtLeastFive
// and IsThereMoreThanThat. The paper leaves the last open; here it is ten or
// more. None at all is a fact too, or it could not be told from two.
func appendFrequency(facts []learn.Feature, of learn.Feature, n int) []learn.Feature {
	for i, holds := range [...]bool{n == 0, n == 1, n >= 3, n >= 5, n >= 10} {
		if holds {
			facts = append(facts, of.Is(i))
		}
	}
	return facts
}

// appendPairs adds each fact, and each pair of facts.
func appendPairs(inputs []learn.Input, facts []learn.Feature) []learn.Input {
	all := learn.Columns{To: uint8(len(Classes))}
	for i, a := range facts {
		inputs = append(inputs, a.On(all))
		for _, b := range facts[:i] {
			inputs = append(inputs, a.And(b).On(all))
		}
	}
	return inputs
}

// topTwo keeps the two greatest of some counts.
type topTwo struct{ first, second int }

func (t *topTwo) add(n int) { t.first, t.second = max(t.first, n), max(t.second, min(t.first, n)) }

// without returns the greatest of the others, given one of the counts.
func (t topTwo) without(n int) int {
	if n == t.first {
		return t.second
	}
	return t.first
}
