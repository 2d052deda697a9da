package binding

import (
	"slices"

	"tenor/services/relevance/story"
	"tenor/shared/learn"
	"tenor/shared/message"
)

// The labels of a pair, and how many there are.
const (
	irrelevant = iota
	relevant
	Labels
)

// Linear judges each pair alone, by a large-margin classifier over Figure 3's features (section IV-E).
type Linear struct{ *learn.Weights }

// Bind implements Method.
func (l Linear) Bind(s *story.Story, known Known) []Link {
	features := NewFigure3(s, known)
	return Rule(func(_ *story.Story, p Pair, _ message.Focus) bool {
		scores := l.Scores(features.Inputs(p))
		return scores[relevant] > scores[irrelevant]
	}).Bind(s, known)
}

// Chain is the lattice of the sequence classifier.
var Chain = learn.Chain(Labels)

// Sequence judges an entity's pairs together, in reading order, by a CRF over the same features (section IV-F).
type Sequence struct{ *learn.Weights }

// Bind implements Method.
func (c Sequence) Bind(s *story.Story, known Known) []Link {
	features := NewFigure3(s, known)
	var links []Link
	for _, pairs := range Sequences(s) {
		scores, path := make([]float32, len(pairs)*Labels), make([]int, len(pairs))
		for i, p := range pairs {
			c.Add(scores[i*Labels:][:Labels], features.Inputs(p))
		}
		Chain.Best(path, scores, c.Jumps)
		for i, label := range path {
			if label == relevant {
				links = append(links, Link{Pair: pairs[i], Probability: 1})
			}
		}
	}
	return links
}

// Sequences returns the pairs of each entity that has any, in reading order.
func Sequences(s *story.Story) [][]Pair {
	sequences := make([][]Pair, len(s.Entities))
	for _, p := range Pairs(s) {
		sequences[p.Entity.Index] = append(sequences[p.Entity.Index], p)
	}
	return slices.DeleteFunc(sequences, func(pairs []Pair) bool { return len(pairs) == 0 })
}
