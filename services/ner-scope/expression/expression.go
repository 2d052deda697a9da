// Package expression finds the sentiment expressions of a sentence with a
// chain CRF, from the first columns of the rows that package scope also reads.
package expression

import (
	"sync"

	"tenor/shared/learn"
	"tenor/shared/message"
	"tenor/shared/text"
)

// A token's tags, which are the arcs of Lattice. Each but Outside is scored by
// the column with its number; Outside scores zero.
const (
	BeginPositive = iota
	InsidePositive
	BeginNegative
	InsideNegative
	Outside
	Tags
)

const (
	between = iota
	inPositive
	inNegative
)

// Lattice leaves an expression by a jump, so that one may follow another at once.
var Lattice = &learn.Lattice{
	Nodes: 3,
	Arcs: []learn.Edge{
		BeginPositive: {From: between, To: inPositive}, InsidePositive: {From: inPositive, To: inPositive},
		BeginNegative: {From: between, To: inNegative}, InsideNegative: {From: inNegative, To: inNegative},
		Outside: {From: between, To: between},
	},
	Jumps:  []learn.Edge{{From: inPositive, To: between}, {From: inNegative, To: between}},
	Starts: []uint8{between},
	Ends:   []uint8{between, inPositive, inNegative},
}

// Found is an expression. Its range counts tokens from the start of the sentence.
type Found struct {
	text.Range
	Sentiment message.Sentiment
	// Confidence is the highest probability that one of its words is in an expression of this sentiment.
	Confidence float32
}

// Score writes each tag's score at each token.
func Score(arcs, rows []float32, width int) {
	for i := range len(rows) / width {
		copy(arcs[i*Tags:][:Outside], rows[i*width:])
		arcs[i*Tags+Outside] = 0
	}
}

// An expression's edges are uncertain even when its core is not, so the single
// best path misses many. Instead, an expression is a run of words that are each
// at least this likely to be in one, around a word that reaches the second figure.
const edge, core = 0.25, 0.35

var scratches = sync.Pool{New: func() any { return new([]float32) }}

// Find returns a sentence's expressions, given its rows and the weights of the lattice's jumps.
func Find(rows []float32, width int, jumps []float32) []Found {
	buffer := scratches.Get().(*[]float32)
	defer scratches.Put(buffer)
	tokens := len(rows) / width
	arcs := learn.Resize(*buffer, tokens*Tags)
	*buffer = arcs
	Score(arcs, rows, width)
	Lattice.Marginals(arcs, jumps, nil, 0)
	var found []Found
	var run Found
	for i := range tokens {
		p := arcs[i*Tags:][:Tags]
		sentiment, begins, continues := message.Positive, p[BeginPositive], p[InsidePositive]
		if p[BeginNegative]+p[InsideNegative] > begins+continues {
			sentiment, begins, continues = message.Negative, p[BeginNegative], p[InsideNegative]
		}
		if begins+continues < edge {
			continue
		}
		// A lone word before another beginning, such as "a", is only a doubt about where the expression starts.
		if run.To != i || run.Sentiment != sentiment || begins > continues && run.Len() > 1 && run.Confidence >= core {
			found = keep(found, run)
			run = Found{From: i, Sentiment: sentiment}
		}
		run.To, run.Confidence = i+1, max(run.Confidence, begins+continues)
	}
	return keep(found, run)
}

func keep(found []Found, run Found) []Found {
	if run.Confidence < core {
		return found
	}
	return append(found, run)
}
