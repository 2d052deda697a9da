// Package boosting fits the models of package boost by Newton boosting on the
// logistic loss. Each round adds a tree to each class, and moves every word's
// weight one step toward its ridge solution.
package boosting

import (
	"context"
	"math/rand/v2"

	"tenor/services/relevance/boost"
	"tenor/shared/learn"
)

// Set is labelled rows.
type Set struct {
	rows   boost.Rows
	labels []int
}

// Add takes row i of some rows as an example of a class.
func (s *Set) Add(rows *boost.Rows, i, class int) {
	s.rows.Copy(rows, i)
	s.labels = append(s.labels, class)
}

// Settings say how hard to fit.
type Settings struct {
	boost.Shape
	Rounds int
	// Rate shrinks each tree.
	Rate float32
	// LeafPenalty and WordPenalty are the strengths of the L2 penalties.
	LeafPenalty, WordPenalty float32
}

const (
	rowShare     = 0.6  // of the rows, drawn for each tree's questions
	measureShare = 0.3  // of the measures, drawn for each question
	never        = -10  // the log odds of a class with no examples
	wordRate     = 0.05 // all weights move at once, and a row's words overlap
)

// slope is the loss's first and second derivative in a score.
type slope struct{ first, second float32 }

func (s *slope) add(o slope) { s.first += o.first; s.second += o.second }

type trainer struct {
	Settings
	set     *Set
	random  *rand.Rand
	columns [][]uint8
	words   [][]uint16
	scores  [][]float32 // by class, then row
	slopes  [][]slope   // likewise
}

// Fit returns the same model for the same set. From an empty set it predicts class 0.
func Fit(ctx context.Context, set *Set, settings Settings) (*boost.Model, error) {
	model := &boost.Model{Width: settings.Width, Classes: make([]boost.Class, settings.Classes-1)}
	if len(set.labels) == 0 {
		for c := range model.Classes {
			model.Classes[c].Trees = []boost.Tree{{Values: [boost.Leaves]float32{boost.Leaves - 1: never}}}
		}
		return model, nil
	}
	t := newTrainer(set, settings)
	for range settings.Rounds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t.differentiate()
		for c := range model.Classes {
			class := &model.Classes[c]
			class.Trees = append(class.Trees, t.grow(t.slopes[c], t.scores[c]))
			t.stepWords(&class.Words, t.slopes[c], t.scores[c])
		}
	}
	return model, nil
}

func newTrainer(set *Set, settings Settings) *trainer {
	n := len(set.labels)
	t := &trainer{Settings: settings, set: set, random: rand.New(rand.NewPCG(1, 2)), words: make([][]uint16, n)}
	for range set.rows.Width() {
		t.columns = append(t.columns, make([]uint8, n))
	}
	for i := range n {
		var measures []uint8
		measures, t.words[i] = set.rows.Row(i)
		for j, level := range measures {
			t.columns[j][i] = level
		}
	}
	for range settings.Classes - 1 {
		t.scores, t.slopes = append(t.scores, make([]float32, n)), append(t.slopes, make([]slope, n))
	}
	return t
}

func (t *trainer) differentiate() {
	p := make([]float32, t.Classes)
	for i, label := range t.set.labels {
		p[0] = 0
		for c := range t.scores {
			p[c+1] = t.scores[c][i]
		}
		learn.Softmax(p)
		for c := range t.scores {
			t.slopes[c][i] = slope{p[c+1] - float32(boost.Flag(label == c+1)), p[c+1] * (1 - p[c+1])}
		}
	}
}

func (t *trainer) stepWords(weights *[boost.WordSlots]float32, slopes []slope, scores []float32) {
	var sums [boost.WordSlots]slope
	for i, words := range t.words {
		for _, slot := range words {
			sums[slot].add(slopes[i])
		}
	}
	var steps [boost.WordSlots]float32
	for slot, sum := range sums {
		steps[slot] = -wordRate * (sum.first + t.WordPenalty*weights[slot]) / (sum.second + t.WordPenalty)
		weights[slot] += steps[slot]
	}
	for i, words := range t.words {
		for _, slot := range words {
			scores[i] += steps[slot]
		}
	}
}
