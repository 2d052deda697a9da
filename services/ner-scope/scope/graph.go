// Package scope decodes names and their latent sentiment scopes exactly, in
// time linear in the sentence's length (Li and Lu, "Learning Latent Sentiment
// Scopes for Entity-Level Sentiment Analysis", AAAI 2017).
//
// A sentence is cut into scopes, each with one name and one sentiment, to which
// all its words contribute. The package reads one row of scores for each token,
// and does not know whether features or a neural encoder made it.
package scope

import "tenor/shared/learn"

// Part is what a token is to its scope.
type Part uint8

// The parts. Those from Single to Last are words of the name.
const (
	Before Part = iota
	Single
	First
	Inside
	Last
	After
	Nameless // in a sentence with no name, which the paper's model does not allow
	Parts
)

// InName reports whether the token is a word of a name.
func (p Part) InName() bool { return Single <= p && p <= Last }

// PartOf returns the part of word i of a name of n words.
func PartOf(i, n int) Part {
	switch {
	case n == 1:
		return Single
	case i == 0:
		return First
	case i == n-1:
		return Last
	}
	return Inside
}

// Sentiments is how many there are, numbered as in message.Sentiments.
const Sentiments = 3

// Where each group of a row's columns starts. The first four belong to package expression.
const (
	BeforeColumn = 4                         // a word before the name, by sentiment
	AfterColumn  = BeforeColumn + Sentiments // a word after it, or in a sentence with no name
	NameColumn   = AfterColumn + Sentiments  // a word of it
	PlaceColumn  = NameColumn + Sentiments   // Single, First, Inside, Last
	TypeColumn   = PlaceColumn + 4           // one for each entity type
)

// MaxTypes is the most entity types that one model can have.
const MaxTypes = 32

// Arc says what taking an arc of the lattice means for a token, and which columns score it.
// A word of a name also scores the log-sum-exp of its type columns, so its type is latent too.
type Arc struct {
	Part      Part
	Sentiment uint8
	Columns   []uint8
}

// Graph is a lattice with the meaning of its arcs.
type Graph struct {
	learn.Lattice
	Meanings []Arc
	// Types is the number of entity types, and Width the length of a row.
	Types, Width int
}

// Add adds an arc.
func (g *Graph) Add(from, to uint8, meaning Arc) {
	g.Arcs, g.Meanings = append(g.Arcs, learn.Edge{From: from, To: to}), append(g.Meanings, meaning)
}

// NewGraph returns the paper's graph (its Figure 2), with its nodes drawn between the words.
// For each sentiment, B is inside a scope before its name, E inside the name and A after it.
// A jump from an A to a B starts the next scope. N is the added path for a sentence with no
// name. It has a sentiment too, or else strong words would be evidence that there is a name.
func NewGraph(types int) *Graph {
	const nodes = 4
	g := &Graph{Types: types, Width: TypeColumn + types}
	g.Nodes = nodes * Sentiments
	for s := range uint8(Sentiments) {
		b, e, a, n := nodes*s, nodes*s+1, nodes*s+2, nodes*s+3
		word := func(p Part) Arc { return Arc{p, s, []uint8{NameColumn + s, PlaceColumn + uint8(p-Single)}} }
		g.Add(b, b, Arc{Before, s, []uint8{BeforeColumn + s}})
		g.Add(b, a, word(Single))
		g.Add(b, e, word(First))
		g.Add(e, e, word(Inside))
		g.Add(e, a, word(Last))
		g.Add(a, a, Arc{After, s, []uint8{AfterColumn + s}})
		g.Add(n, n, Arc{Nameless, s, []uint8{AfterColumn + s}})
		for next := range uint8(Sentiments) {
			g.Jumps = append(g.Jumps, learn.Edge{From: a, To: nodes * next})
		}
		g.Starts, g.Ends = append(g.Starts, b, n), append(g.Ends, a, n)
	}
	return g
}

// Allowed is a set of (part, sentiment) pairs: what labels leave open for one token.
type Allowed uint32

// Anything leaves a token unconstrained.
const Anything Allowed = 1<<(Sentiments*Parts) - 1

// Allow returns the set of some parts, with any sentiment.
func Allow(parts ...Part) (set Allowed) {
	for _, p := range parts {
		set |= (1<<Sentiments - 1) << (Sentiments * p)
	}
	return set
}

// With returns the pairs of the set that have a sentiment.
func (a Allowed) With(sentiment int) Allowed {
	return a & (Anything / (1<<Sentiments - 1) << sentiment)
}

// Has reports whether the set allows an arc.
func (a Allowed) Has(arc Arc) bool { return a>>(Sentiments*uint8(arc.Part)+arc.Sentiment)&1 != 0 }

// Outside is the set for a token that is in no name.
var Outside = Allow(Before, After, Nameless)

// Score writes each arc's score at one token, given its row and what its types add to a word of a name.
func (g *Graph) Score(arcs, row []float32, typed float32, allowed Allowed) {
	for a := range g.Meanings {
		meaning, score := &g.Meanings[a], learn.Never
		if allowed.Has(*meaning) {
			score = 0
			if meaning.Part.InName() {
				score = typed
			}
			for _, column := range meaning.Columns {
				score += row[column]
			}
		}
		arcs[a] = score
	}
}
