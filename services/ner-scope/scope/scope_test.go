package scope_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"tenor/services/ner-scope/scope"
	"tenor/shared/text"
)

const types = 2

// reading is one way to cut a sentence into scopes. The naive twin below lists
// them from the paper's definition, with no lattice.
type reading struct {
	names []scope.Name
	score float64
}

type sentence struct {
	scope.Decoder
	rows   []float32
	tokens int
}

func randomSentence(random *rand.Rand, tokens int) sentence {
	g := scope.NewGraph(types)
	fill := func(n int) []float32 {
		values := make([]float32, n)
		for i := range values {
			values[i] = float32(random.NormFloat64())
		}
		return values
	}
	s := sentence{scope.Decoder{Graph: g, JumpWeights: fill(len(g.Jumps))}, fill(tokens * g.Width), tokens}
	for i := range tokens {
		s.rows[i*g.Width+scope.TypeColumn]-- // so that some sentences have no name
		s.rows[i*g.Width+scope.TypeColumn+1]--
	}
	return s
}

func (s sentence) sum(from, to, column int) (sum float64) {
	for i := from; i < to; i++ {
		sum += float64(s.rows[i*s.Width+column])
	}
	return sum
}

func (s sentence) scoreOf(n scope.Name) float64 {
	score := s.sum(n.Scope.From, n.From, scope.BeforeColumn+n.Sentiment) + s.sum(n.From, n.To, scope.NameColumn+n.Sentiment) +
		s.sum(n.To, n.Scope.To, scope.AfterColumn+n.Sentiment)
	for i := n.From; i < n.To; i++ {
		score += s.sum(i, i+1, scope.PlaceColumn+int(scope.PartOf(i-n.From, n.Len())-scope.Single))
		score += math.Log(math.Exp(s.sum(i, i+1, scope.TypeColumn)) + math.Exp(s.sum(i, i+1, scope.TypeColumn+1)))
	}
	return score
}

func (s sentence) readings() (all []reading) {
	for sentiment := range scope.Sentiments {
		all = append(all, reading{score: s.sum(0, s.tokens, scope.AfterColumn+sentiment)})
	}
	var extend func(r reading, start int)
	extend = func(r reading, start int) {
		if start == s.tokens {
			all = append(all, r)
		}
		for from := start; from < s.tokens; from++ {
			for to := from + 1; to <= s.tokens; to++ {
				for end := to; end <= s.tokens; end++ {
					for sentiment := range scope.Sentiments {
						n := scope.Name{Range: text.Range{From: from, To: to}, Scope: text.Range{From: start, To: end}, Sentiment: sentiment}
						if s.sum(from, to, scope.TypeColumn+1) > s.sum(from, to, scope.TypeColumn) {
							n.Type = 1
						}
						score := r.score + s.scoreOf(n)
						if start > 0 {
							score += float64(s.JumpWeights[r.names[len(r.names)-1].Sentiment*scope.Sentiments+sentiment])
						}
						extend(reading{append(slices.Clone(r.names), n), score}, end)
					}
				}
			}
		}
	}
	extend(reading{}, 0)
	return all
}

func ranges(names []scope.Name) (r []text.Range) {
	for _, n := range names {
		r = append(r, n.Range)
	}
	return r
}

func TestInferenceMatchesBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	nameless := 0
	for trial := range 100 {
		s := randomSentence(random, 1+trial%5)
		all := s.readings()
		best, z := all[0], 0.0
		for _, r := range all {
			if z += math.Exp(r.score); r.score > best.score {
				best = r
			}
		}
		if got := s.Names(s.rows); !reflect.DeepEqual(got, best.names) {
			t.Fatalf("trial %d: best path %v, want %v", trial, got, best.names)
		}
		arcs := make([]float32, s.tokens*len(s.Arcs))
		for i := range s.tokens {
			typed := math.Log(math.Exp(s.sum(i, i+1, scope.TypeColumn)) + math.Exp(s.sum(i, i+1, scope.TypeColumn+1)))
			s.Score(arcs[i*len(s.Arcs):], s.rows[i*s.Width:], float32(typed), scope.Anything)
		}
		if got := s.Marginals(arcs, s.JumpWeights, nil, 0); math.Abs(got-math.Log(z)) > 1e-4 {
			t.Fatalf("trial %d: log partition %v, want %v", trial, got, math.Log(z))
		}
		if best.names == nil {
			nameless++
		} else {
			checkGiven(t, s, all, ranges(best.names))
		}
	}
	if nameless == 0 {
		t.Error("no trial took the path for a sentence with no name")
	}
}

func checkGiven(t *testing.T, s sentence, all []reading, known []text.Range) {
	t.Helper()
	for i, name := range s.Given(s.rows, known) {
		var mass [scope.Sentiments]float64
		for _, r := range all {
			if slices.Equal(ranges(r.names), known) {
				mass[r.names[i].Sentiment] += math.Exp(r.score)
			}
		}
		for sentiment, got := range name.Probabilities {
			if want := mass[sentiment] / (mass[0] + mass[1] + mass[2]); math.Abs(float64(got)-want) > 1e-4 {
				t.Fatalf("name %v: probabilities %v, want %.4f for sentiment %d", name.Range, name.Probabilities, want, sentiment)
			}
		}
		if name.Range != known[i] || mass[name.Sentiment] != slices.Max(mass[:]) {
			t.Fatalf("name %v is not %v with its likeliest sentiment", name, known[i])
		}
	}
}
