package scopes

import (
	"context"
	"slices"

	"tenor/services/ner-scope/linear"
	"tenor/services/ner-scope/scope"
	"tenor/shared/learn"
	"tenor/training/fit"
	"tenor/training/tagger"
)

// crf is one model to fit and decode.
type crf struct {
	graph    *scope.Graph
	features *linear.Features
	vectors  vectors
	// ties lists the weights that each jump is the sum of, or is nil if each has its own.
	ties [][]int
	// fixed puts the boundary of two scopes halfway between their names.
	pos, semi, fixed bool
	// A model that is blind sees no sentiments; one that is told the names has only those to find.
	blind, told bool
	// eagerness is added to the score of each word of a name when decoding.
	eagerness float32

	scorer  *linear.Scorer
	weights *learn.Weights
	decoder scope.Decoder
}

func (m *crf) fit(ctx context.Context, tweets []*tweet, options fit.Options) (err error) {
	problem := tagger.NewProblem(m.graph, m.features, 0)
	type place struct {
		word   string
		places int
	}
	embedded := map[place]fit.Bag{}
	for _, t := range tweets {
		problem.Rows(t.doc.Tokens, make([]uint8, len(t.doc.Tokens)), func(i int, inputs []learn.Input, bags []fit.Bag) ([]learn.Input, []fit.Bag) {
			m.near(t, i, func(word string, places int) {
				if _, ok := embedded[place{word, places}]; !ok {
					embedded[place{word, places}] = problem.Bag(m.appendVector(nil, word, places))
				}
				bags = append(bags, embedded[place{word, places}])
			})
			return m.appendContext(inputs, t, i), bags
		})
		problem.Example(m.loss(t))
	}
	if m.weights, err = problem.Fit(ctx, options); err != nil {
		return err
	}
	m.scorer, m.decoder = linear.NewScorer(m.features, m.weights), scope.Decoder{Graph: m.graph, JumpWeights: m.untie(m.weights.Jumps)}
	return nil
}

func (m *crf) loss(t *tweet) fit.Loss {
	var given []tagger.Label
	if m.told {
		given = m.labels(t, true)
	}
	loss := tagger.ScopeLoss(m.graph, given, m.labels(t, m.blind))
	if m.ties == nil {
		return loss
	}
	return func(jumps, rows, dJumps, dRows []float32) float64 {
		dUntied := make([]float32, len(m.ties))
		value := loss(m.untie(jumps), rows, dUntied, dRows)
		for j, tie := range m.ties {
			for _, weight := range tie {
				dJumps[weight] += dUntied[j]
			}
		}
		return value
	}
}

func (m *crf) untie(weights []float32) []float32 {
	if m.ties == nil {
		return weights
	}
	jumps := make([]float32, len(m.ties))
	for j, tie := range m.ties {
		for _, weight := range tie {
			jumps[j] += weights[weight]
		}
	}
	return jumps
}

// labels returns the paths that agree with a tweet's names.
func (m *crf) labels(t *tweet, blind bool) []tagger.Label {
	labels := slices.Repeat([]tagger.Label{{Allowed: scope.Outside}}, len(t.doc.Tokens))
	for n, name := range t.names {
		for i := range name.Len() {
			label := tagger.Label{Allowed: scope.Allow(scope.PartOf(i, name.Len())), Types: 1 << (name.Type % m.graph.Types)}
			if !blind {
				label.Allowed = label.Allowed.With(name.Sentiment)
			}
			labels[name.From+i] = label
		}
		if m.fixed && n > 0 {
			from := t.names[n-1].To
			for i := from; i < name.From; i++ {
				if labels[i].Allowed = scope.Allow(scope.Before); 2*i < from+name.From {
					labels[i].Allowed = scope.Allow(scope.After)
				}
			}
		}
	}
	return labels
}

func (m *crf) rows(t *tweet) []float32 {
	width := m.graph.Width
	rows := make([]float32, len(t.doc.Tokens)*width)
	m.scorer.Score(rows, t.doc, make([]uint8, len(t.doc.Tokens)))
	for i := range t.doc.Tokens {
		inputs, row := m.appendContext(nil, t, i), rows[i*width:][:width]
		m.near(t, i, func(word string, places int) { inputs = m.appendVector(inputs, word, places) })
		m.weights.Add(row, inputs)
		for place := range 4 {
			row[scope.PlaceColumn+place] += m.eagerness
		}
	}
	return rows
}
