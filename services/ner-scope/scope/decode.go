package scope

import (
	"sync"

	"tenor/shared/learn"
	"tenor/shared/text"
)

// Name is a decoded name. Its ranges count tokens from the start of the sentence.
type Name struct {
	text.Range
	Scope text.Range
	// Type is an index among the model's types.
	Type int
	// Sentiment is the one on the best path.
	Sentiment int
	// Probabilities is the sentiment's distribution, summed over all scopes. Only Given sets it.
	Probabilities [Sentiments]float32
}

// Decoder is a graph and the weights of its jumps. It is safe for concurrent use.
type Decoder struct {
	*Graph
	JumpWeights []float32
}

type scratch struct {
	arcs    []float32
	path    []int
	allowed []Allowed
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func (d Decoder) scratch(tokens int) *scratch {
	s := scratches.Get().(*scratch)
	s.arcs, s.path = learn.Resize(s.arcs, tokens*len(d.Arcs)), learn.Resize(s.path, tokens)
	return s
}

// Names returns the names on the best path through a sentence, given its rows.
func (d Decoder) Names(rows []float32) []Name {
	s := d.scratch(len(rows) / d.Width)
	defer scratches.Put(s)
	var types [MaxTypes]float32
	for i := range s.path {
		row := rows[i*d.Width:][:d.Width]
		typed := learn.Softmax(types[:copy(types[:d.Types], row[TypeColumn:])])
		d.Score(s.arcs[i*len(d.Arcs):], row, typed, Anything)
	}
	d.Best(s.path, s.arcs, d.JumpWeights)
	return d.read(s.path, rows)
}

// Given returns the sentiment and scope of names that are already known. They
// must be in order and must not overlap.
func (d Decoder) Given(rows []float32, known []text.Range) []Name {
	s := d.scratch(len(rows) / d.Width)
	defer scratches.Put(s)
	s.allowed = learn.Resize(s.allowed, len(s.path))
	for i := range s.allowed {
		s.allowed[i] = Allow(Before, After)
	}
	for _, name := range known {
		for i := range name.Len() {
			s.allowed[name.From+i] = Allow(PartOf(i, name.Len()))
		}
	}
	for i, allowed := range s.allowed {
		d.Score(s.arcs[i*len(d.Arcs):], rows[i*d.Width:], 0, allowed)
	}
	d.Best(s.path, s.arcs, d.JumpWeights)
	names := d.read(s.path, rows)
	d.Marginals(s.arcs, d.JumpWeights, nil, 0)
	for i := range names {
		for a, meaning := range d.Meanings {
			names[i].Probabilities[meaning.Sentiment] += s.arcs[names[i].From*len(d.Arcs)+a]
		}
	}
	return names
}

// read returns the names on a path.
func (d Decoder) read(path []int, rows []float32) []Name {
	var names []Name
	scopeStart := 0
	for i, arc := range path {
		switch meaning := d.Meanings[arc]; meaning.Part {
		case Single, First:
			names = append(names, Name{
				Range: text.Range{From: i, To: i + 1}, Scope: text.Range{From: scopeStart, To: i + 1},
				Sentiment: int(meaning.Sentiment),
			})
			scopeStart = i + 1
		case Inside, Last:
			names[len(names)-1].To = i + 1
			fallthrough
		case After:
			names[len(names)-1].Scope.To, scopeStart = i+1, i+1
		}
	}
	for i, name := range names {
		var sums [MaxTypes]float32
		for token := name.From; token < name.To; token++ {
			for t, score := range rows[token*d.Width+TypeColumn:][:d.Types] {
				sums[t] += score
			}
		}
		names[i].Type = learn.ArgMax(sums[:d.Types])
	}
	return names
}
