// Package score compares analysed stories with labelled ones.
package score

import (
	"math"

	"tenor/shared/message"
	"tenor/training/corpus"
)

// Figure is a named measurement.
type Figure struct {
	Name  string
	Value float64
}

// Set returns the figures that suit a labelled set, given the analysis of each of its stories.
func Set(set *corpus.Set, analysed []message.StorySentiment) []Figure {
	if set.Whole {
		return stories(set, analysed)
	}
	return names(set, analysed)
}

// Counts gives precision, recall and F1.
type Counts struct{ Hits, Wanted, Given int }

// Add counts one item that the labels, the model, both or neither put forward.
func (c *Counts) Add(wanted, given bool) {
	c.Hits += count(wanted && given)
	c.Wanted += count(wanted)
	c.Given += count(given)
}

// Precision is the share of what was given that was wanted.
func (c Counts) Precision() float64 { return ratio(c.Hits, c.Given) }

// Recall is the share of what was wanted that was given.
func (c Counts) Recall() float64 { return ratio(c.Hits, c.Wanted) }

// F1 is their harmonic mean.
func (c Counts) F1() float64 { return ratio(2*c.Hits, c.Wanted+c.Given) }

func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// calibration gives the expected calibration error of the chosen sentiment, over ten equal bins.
type calibration struct {
	gaps [10]float64
	n    int
}

func (c *calibration) add(p message.Probabilities, right bool) {
	confidence := max(p.Positive, p.Neutral, p.Negative)
	c.gaps[min(int(confidence*10), 9)] += confidence - float64(count(right))
	c.n++
}

func (c *calibration) error() (sum float64) {
	for _, gap := range c.gaps {
		sum += math.Abs(gap)
	}
	return sum / float64(max(c.n, 1))
}
