package treebank

import (
	"math"

	"tenor/services/relevance/syntax"
	"tenor/shared/learn"
)

// perceptron is a table in training. It is not fitted by package fit, because
// beam search has no gradient, and is worth several points of accuracy.
type perceptron struct {
	table *syntax.Table
	// lateness sums each update times the examples before it, from which the average follows (Daumé 2006).
	lateness []float32
	examples int
}

func newPerceptron() *perceptron {
	table := new(syntax.Table)
	return &perceptron{table: table, lateness: make([]float32, len(table))}
}

func (p *perceptron) update(features []learn.Feature, class int, by int16) {
	for _, f := range features {
		at := syntax.Slot(f) + class
		p.table[at] += by
		p.lateness[at] += float32(int(by) * p.examples)
	}
}

// slight weights are dropped, which keeps the file under 4 MB.
const slight = 1.15

// average returns the mean of the weights over all examples, each rounded to fit a byte.
func (p *perceptron) average() *syntax.Table {
	mean := new(syntax.Table)
	for i, weight := range p.table {
		w := float64(weight) - float64(p.lateness[i])/float64(max(p.examples, 1))
		if math.Abs(w) < slight {
			continue
		}
		mean[i] = int16(min(max(math.Round(w), math.MinInt8), math.MaxInt8))
	}
	return mean
}
