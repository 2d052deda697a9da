package linear

import (
	"hash/maphash"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"tenor/shared/learn"
	"tenor/shared/text"
)

// Part is the name of the tagger's weights in a model file.
const Part = "tagger"

const recentWords = 1 << 16

// Scorer gives each token its row of scores. It is safe for concurrent use.
type Scorer struct {
	features *Features
	weights  *learn.Weights
	// Most features follow from one word's spelling, so their sums are kept for
	// the words seen lately. A word replaces whichever one had its place.
	recent [recentWords]atomic.Pointer[scored]
	seed   maphash.Seed
}

type scored struct {
	spelling uint64 // its hash, which is too long for two words to share
	Word
	rows []float32 // what it adds to the tokens within Reach, in order
}

type scratch struct {
	Sentence
	spellings []uint64
	scored    []*scored
	words     []*Word
	inputs    []learn.Input
	ends      []int // of each row's inputs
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
		s.recall(doc.In(sentence.Range), work)
		work.words = work.words[:0]
		for i, word := range work.scored {
			work.words = append(work.words, &word.Word)
			start := (i - Reach) * width
			learn.AddTo(rows[max(start, 0):], word.rows[max(-start, 0):])
		}
		work.Set(work.words, marks[sentence.From:sentence.To])
		s.add(rows, work, func(inputs []learn.Input, i int) []learn.Input { return s.features.Around(inputs, &work.Sentence, i) })
	}
}

// add adds to each of some rows the weights of its inputs.
func (s *Scorer) add(rows []float32, work *scratch, describe func(inputs []learn.Input, row int) []learn.Input) {
	width := s.weights.Width
	work.inputs, work.ends = work.inputs[:0], work.ends[:0]
	for i := range len(rows) / width {
		work.inputs = describe(work.inputs, i)
		work.ends = append(work.ends, len(work.inputs))
	}
	s.weights.Fetch(work.inputs)
	from := 0
	for i, to := range work.ends {
		s.weights.Add(rows[i*width:], work.inputs[from:to])
		from = to
	}
}

// recall sets work.scored. Each step is a loop of its own, so that its cache misses overlap.
func (s *Scorer) recall(tokens []text.Token, work *scratch) {
	const longestKept, lineFloats = 64, 16
	work.spellings, work.scored = learn.Resize(work.spellings, len(tokens)), learn.Resize(work.scored, len(tokens))
	for i := range tokens {
		work.spellings[i] = maphash.String(s.seed, tokens[i].Text)
	}
	for i, spelling := range work.spellings {
		work.scored[i] = s.recent[spelling%recentWords].Load()
	}
	for i, spelling := range work.spellings {
		if word := work.scored[i]; word == nil || word.spelling != spelling {
			if work.scored[i] = s.score(tokens[i].Text, spelling, work); len(tokens[i].Text) <= longestKept {
				s.recent[spelling%recentWords].Store(work.scored[i])
			}
		}
	}
	var touched uint32
	for _, word := range work.scored {
		for i := 0; i < len(word.rows); i += lineFloats {
			touched |= math.Float32bits(word.rows[i])
		}
	}
	runtime.KeepAlive(touched)
}

func (s *Scorer) score(spelling string, hash uint64, work *scratch) *scored {
	// Without a copy of its spelling, a word would keep its whole story in memory.
	word := &scored{hash, s.features.Word(strings.Clone(spelling)), make([]float32, (2*Reach+1)*s.weights.Width)}
	s.add(word.rows, work, func(inputs []learn.Input, i int) []learn.Input { return s.features.Of(inputs, &word.Word, i-Reach) })
	return word
}

// Jumps returns the weights of the scope graph's jumps, then those of the expression chain's.
func (s *Scorer) Jumps() []float32 { return s.weights.Jumps }
