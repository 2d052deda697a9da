package linear

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"

	"tenor/shared/learn"
	"tenor/shared/text"
)

// Part is the name of the tagger's weights in a model file.
const Part = "tagger"

// Scorer gives each token its row of scores. It is safe for concurrent use.
type Scorer struct {
	features *Features
	weights  *learn.Weights
	// Most features follow from one word's spelling, so their sums are kept for
	// the words seen lately. A word replaces whichever one had its place.
	recent [1 << 15]atomic.Pointer[scored]
	seed   maphash.Seed
}

type scored struct {
	spelling string
	Word
	rows []float32 // what it adds to the tokens within Reach, in order
}

type scratch struct {
	Sentence
	words  []*Word
	inputs []learn.Input
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// NewScorer returns the scorer for some weights.
func NewScorer(f *Features, w *learn.Weights) *Scorer {
	return &Scorer{features: f, weights: w, seed: maphash.MakeSeed()}
}

// Score writes the rows of all a document's tokens, given their directory marks.
func (s *Scorer) Score(rows []float32, doc *text.Document, marks []uint8) {
	work := scratches.Get().(*scratch)
	defer scratches.Put(work)
	clear(rows)
	width := s.weights.Width
	for _, sentence := range doc.Sentences {
		rows := rows[sentence.From*width : sentence.To*width]
		work.words = work.words[:0]
		for i, token := range doc.In(sentence.Range) {
			word := s.word(token.Text, work)
			work.words = append(work.words, &word.Word)
			start := (i - Reach) * width
			learn.AddTo(rows[max(start, 0):], word.rows[max(-start, 0):])
		}
		work.Set(work.words, marks[sentence.From:sentence.To])
		for i := range work.words {
			work.inputs = s.features.Around(work.inputs[:0], &work.Sentence, i)
			s.weights.Add(rows[i*width:], work.inputs)
		}
	}
}

func (s *Scorer) word(spelling string, work *scratch) *scored {
	const longestKept = 64
	place := &s.recent[maphash.String(s.seed, spelling)%uint64(len(s.recent))]
	if word := place.Load(); word != nil && word.spelling == spelling {
		return word
	}
	spelling = strings.Clone(spelling) // or it would keep its whole story in memory
	width := s.weights.Width
	word := &scored{spelling, s.features.Word(spelling), make([]float32, (2*Reach+1)*width)}
	for places := -Reach; places <= Reach; places++ {
		work.inputs = s.features.Of(work.inputs[:0], &word.Word, places)
		s.weights.Add(word.rows[(places+Reach)*width:], work.inputs)
	}
	if len(spelling) <= longestKept {
		place.Store(word)
	}
	return word
}

// Jumps returns the weights of the scope graph's jumps, then those of the expression chain's.
func (s *Scorer) Jumps() []float32 { return s.weights.Jumps }
