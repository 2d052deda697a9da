package tagger

import (
	"tenor/services/ner-scope/expression"
	"tenor/services/ner-scope/linear"
	"tenor/services/ner-scope/scope"
	"tenor/shared/learn"
	"tenor/training/fit"
)

// Problem gathers sentences for the linear tagger.
type Problem struct {
	*fit.Linear
	graph    *scope.Graph
	features *linear.Features
	words    map[string]*word
}

// word is a spelling, and the bags of what it gives to the tokens within reach.
type word struct {
	linear.Word
	bags [2*linear.Reach + 1]fit.Bag
}

// NewProblem starts a problem with no sentences.
func NewProblem(g *scope.Graph, f *linear.Features) *Problem {
	return &Problem{fit.NewLinear(g.Width, len(g.Jumps)+len(expression.Lattice.Jumps)), g, f, map[string]*word{}}
}

// Add adds a sentence.
func (p *Problem) Add(s Sentence) {
	known, words := make([]*word, len(s.Tokens)), make([]*linear.Word, len(s.Tokens))
	for i, token := range s.Tokens {
		known[i] = p.word(token.Text)
		words[i] = &known[i].Word
	}
	var sentence linear.Sentence
	sentence.Set(words, s.Marks)
	var inputs []learn.Input
	var bags []fit.Bag
	for i := range words {
		bags = bags[:0]
		for j := max(0, i-linear.Reach); j <= min(len(words)-1, i+linear.Reach); j++ {
			bags = append(bags, known[j].bags[i-j+linear.Reach])
		}
		inputs = p.features.Around(inputs[:0], &sentence, i)
		p.Row(inputs, bags...)
	}
	p.Example(sentenceLoss(p.graph, s))
}

func (p *Problem) word(spelling string) *word {
	w := p.words[spelling]
	if w == nil {
		w = &word{Word: p.features.Word(spelling)}
		for i := range w.bags {
			w.bags[i] = p.Bag(p.features.Of(nil, &w.Word, i-linear.Reach))
		}
		p.words[spelling] = w
	}
	return w
}
