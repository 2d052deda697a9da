package tagger

import (
	"tenor/services/ner-scope/linear"
	"tenor/services/ner-scope/scope"
	"tenor/shared/learn"
	"tenor/shared/text"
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

// NewProblem starts a problem with no sentences, whose losses share some number of weights besides the graph's jumps.
func NewProblem(g *scope.Graph, f *linear.Features, more int) *Problem {
	return &Problem{fit.NewLinear(g.Width, len(g.Jumps)+more), g, f, map[string]*word{}}
}

// Add adds a sentence, for the scope model and the expression chain.
func (p *Problem) Add(s Sentence) {
	p.Rows(s.Tokens, s.Marks, nil)
	p.Example(sentenceLoss(p.graph, s))
}

// Extend appends a token's further inputs and bags to those of package linear.
type Extend func(token int, inputs []learn.Input, bags []fit.Bag) ([]learn.Input, []fit.Bag)

// Rows adds a sentence's rows to the open example. Extend may be nil.
func (p *Problem) Rows(tokens []text.Token, marks []uint8, extend Extend) {
	known, words := make([]*word, len(tokens)), make([]*linear.Word, len(tokens))
	for i, token := range tokens {
		known[i] = p.word(token.Text)
		words[i] = &known[i].Word
	}
	var sentence linear.Sentence
	sentence.Set(words, marks)
	var inputs []learn.Input
	var bags []fit.Bag
	for i := range words {
		bags = bags[:0]
		for j := max(0, i-linear.Reach); j <= min(len(words)-1, i+linear.Reach); j++ {
			bags = append(bags, known[j].bags[i-j+linear.Reach])
		}
		if inputs = p.features.Around(inputs[:0], &sentence, i); extend != nil {
			inputs, bags = extend(i, inputs, bags)
		}
		p.Row(inputs, bags...)
	}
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
