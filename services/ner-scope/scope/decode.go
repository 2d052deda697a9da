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
	Type      int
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
	arcs, marginals []float32
	path            []int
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

// Given returns the sentiment and scope of names that are already known. They must be in order and
// must not overlap. Each takes its likeliest sentiment, and its scope on the best path that agrees.
func (d Decoder) Given(rows []float32, known []text.Range) []Name {
	s := d.scratch(len(rows) / d.Width)
	defer scratches.Put(s)
	width := len(d.Arcs)
	score := func(i int, allowed Allowed) { d.Score(s.arcs[i*width:], rows[i*d.Width:], 0, allowed) }
	next := 0
	for _, name := range known {
		for ; next < name.From; next++ {
			score(next, Allow(Before, After))
		}
		for ; next < name.To; next++ {
			score(next, Allow(PartOf(next-name.From, name.Len())))
		}
	}
	for ; next < len(s.path); next++ {
		score(next, Allow(Before, After))
	}
	s.marginals = append(s.marginals[:0], s.arcs...)
	d.Marginals(s.marginals, d.JumpWeights, nil, 0)
	probabilities := make([][Sentiments]float32, len(known))
	for i, name := range known {
		for a, meaning := range d.Meanings {
			probabilities[i][meaning.Sentiment] += s.marginals[name.From*width+a]
		}
		score(name.From, Allow(PartOf(0, name.Len())).With(learn.ArgMax(probabilities[i][:])))
	}
	d.Best(s.path, s.arcs, d.JumpWeights)
	names := d.read(s.path, rows)
	for i := range names {
		names[i].Probabilities = probabilities[i]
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
