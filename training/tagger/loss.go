package tagger

import (
	"sync"

	"tenor/services/ner-scope/expression"
	"tenor/services/ner-scope/scope"
	"tenor/shared/learn"
	"tenor/training/fit"
)

var buffers = sync.Pool{New: func() any { return new([]float32) }}

// ScopeLoss is equation 2 of Li and Lu, for one sentence: the log of the sum over
// all paths, less that over the paths which its labels allow. What is
// given, unless it is nil, narrows the first sum, so that the model is conditioned on it.
func ScopeLoss(g *scope.Graph, given, labels []Label) fit.Loss {
	return func(jumps, rows, dJumps, dRows []float32) float64 {
		return expect(g, given, 1, jumps, rows, dJumps, dRows) - expect(g, labels, -1, jumps, rows, dJumps, dRows)
	}
}

// expect returns the log of the sum over the paths that labels allow, or over all if there
// are none, and adds sign times its gradient: one of the two expectations in equation 3.
func expect(g *scope.Graph, labels []Label, sign float32, jumps, rows, dJumps, dRows []float32) float64 {
	buffer := buffers.Get().(*[]float32)
	defer buffers.Put(buffer)
	tokens, width := len(rows)/g.Width, len(g.Arcs)
	*buffer = learn.Resize(*buffer, tokens*(width+g.Types))
	arcs, types := (*buffer)[:tokens*width], (*buffer)[tokens*width:]
	for i := range tokens {
		label := Label{scope.Anything, ^uint32(0)}
		if labels != nil {
			label = labels[i]
		}
		row, shares := rows[i*g.Width:][:g.Width], types[i*g.Types:][:g.Types]
		for t := range shares {
			if shares[t] = learn.Never; label.Types>>t&1 != 0 {
				shares[t] = row[scope.TypeColumn+t]
			}
		}
		g.Score(arcs[i*width:], row, learn.Softmax(shares), label.Allowed)
	}
	logZ := g.Marginals(arcs, jumps[:len(g.Jumps)], dJumps, sign)
	for i := range tokens {
		dRow := dRows[i*g.Width:][:g.Width]
		var inName float32
		for a, p := range arcs[i*width:][:width] {
			meaning := &g.Meanings[a]
			for _, column := range meaning.Columns {
				dRow[column] += sign * p
			}
			if meaning.Part.InName() {
				inName += p
			}
		}
		for t, share := range types[i*g.Types:][:g.Types] {
			dRow[scope.TypeColumn+t] += sign * inName * share
		}
	}
	return logZ
}

// sentenceLoss adds the expression chain's loss, if its tags are known, to the
// scope model's. The chain's jumps follow the graph's.
func sentenceLoss(g *scope.Graph, s Sentence) fit.Loss {
	scopes := ScopeLoss(g, nil, s.Labels)
	if s.Tags == nil {
		return scopes
	}
	chain := fit.Path(expression.Lattice, s.Tags)
	return func(jumps, rows, dJumps, dRows []float32) float64 {
		loss := scopes(jumps, rows, dJumps, dRows)
		buffer := buffers.Get().(*[]float32)
		defer buffers.Put(buffer)
		size := len(s.Tags) * expression.Tags
		*buffer = learn.Resize(*buffer, 2*size)
		arcs, dArcs := (*buffer)[:size], (*buffer)[size:]
		expression.Score(arcs, rows, g.Width)
		loss += chain(jumps[len(g.Jumps):], arcs, dJumps[len(g.Jumps):], dArcs)
		for i := range s.Tags {
			copy(dRows[i*g.Width:], dArcs[i*expression.Tags:][:expression.Outside])
		}
		return loss
	}
}
