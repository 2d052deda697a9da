package scopes

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tenor/services/ner-scope/scope"
	"tenor/shared/learn"
	"tenor/shared/text"
	"tenor/training/score"
)

// invented writes tweets whose one telling word stands too far from the name for any window to see it.
func invented(t *testing.T) *Corpus {
	random := rand.New(rand.NewPCG(3, 4))
	verdicts := map[string]string{"positive": "genial", "neutral": "hoy", "negative": "fatal"}
	var rows strings.Builder
	for i := range 240 {
		words := make([]string, 1+random.IntN(longestSegment+2))
		for j := range words {
			words[j] = fmt.Sprintf("Ñ%c%c", 'a'+random.IntN(26), 'a'+random.IntN(26))
		}
		name, sentiment := strings.Join(words, " "), []string{"positive", "neutral", "negative"}[random.IntN(3)]
		fmt.Fprintf(&rows, `{"fold":%d,"text":"vi a %s y la verdad es que estuvo %s","pos":[%s"x"],"entities":[{"start":5,"end":%d,"sentiment":%q}]}`+"\n",
			1+i%3, name, verdicts[sentiment], strings.Repeat(`"x",`, len(words)+8), 5+len([]rune(name)), sentiment)
	}
	dir := t.TempDir()
	path, embeddings := filepath.Join(dir, "es.jsonl"), filepath.Join(dir, "vectors")
	for path, contents := range map[string]string{path: rows.String(), embeddings: "2 2\ngenial 1 0\nfatal -1 0.5\n"} {
		if err := os.WriteFile(path, []byte(contents), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	c, err := Read(path, "", embeddings)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestOnlyScopesCarrySentimentFromAfar(t *testing.T) {
	c := invented(t)
	results, err := c.Run(context.Background(), Variants, []int{2}, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range Variants {
		figures := results.Figures()[v.Name]
		if figures["entity_f1"] != 1 {
			t.Errorf("%s: entity F1 %g", v.Name, figures["entity_f1"])
		}
		if f1, propagates := figures["sentiment_f1"], v.baseline == nil && !v.noPropagation; propagates && f1 < 0.95 || !propagates && (f1 > 0.6 || f1 < 0.15) {
			t.Errorf("%s: sentiment F1 %g", v.Name, f1)
		}
	}
	var out strings.Builder
	if err := c.Print(&out, results); err != nil || !strings.Contains(out.String(), "71.5 / 61.9 / 66.4") || strings.Count(out.String(), "Table") != 3 {
		t.Errorf("%v in\n%s", err, out.String())
	}
}

// With every score zero, the partition function counts paths.
func TestEachGraphHasOnePathForEachReading(t *testing.T) {
	const tokens = longestSegment + 3
	paths := func(g *scope.Graph) float64 {
		return math.Round(math.Exp(g.Marginals(make([]float32, tokens*len(g.Arcs)), make([]float32, len(g.Jumps)), nil, 0)))
	}
	// A scope of n words has n(n+1)/2 places for its name. A chain's next piece is a word outside, or a name.
	scopes, chains := []float64{1}, []float64{1}
	for n := 1; n <= tokens; n++ {
		scopes, chains = append(scopes, 0), append(chains, chains[n-1])
		for last := 1; last <= n; last++ {
			scopes[n] += scopes[n-last] * scope.Sentiments * float64(last*(last+1)/2)
			chains[n] += chains[n-last] * scope.Sentiments
		}
	}
	baseline, _ := chain(scope.Sentiments, func(tag) []uint8 { return nil })
	for name, pair := range map[string][2]float64{
		"ss": {paths(scopeGraph(1)), scopes[tokens]}, "semi-Markov": {paths(semiMarkov(scopeGraph(1))), scopes[tokens]}, "chain": {paths(baseline), chains[tokens]},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s has %.0f paths for %.0f readings", name, pair[0], pair[1])
		}
	}
}

func TestASegmentColumnScoresOnlyItsOwnName(t *testing.T) {
	const tokens, end = longestSegment + 2, longestSegment + 1
	g := semiMarkov(scopeGraph(1))
	for n := 1; n <= longestSegment; n++ {
		rows := make([]float32, tokens*g.Width)
		for i := range tokens {
			rows[i*g.Width+scope.TypeColumn] = -1
		}
		rows[(end-1)*g.Width+int(segmentColumn(g, n))] = 20
		names := scope.Decoder{Graph: g, JumpWeights: make([]float32, len(g.Jumps))}.Names(rows)
		if len(names) != 1 || names[0].Range != (text.Range{From: end - n, To: end}) {
			t.Errorf("length %d gave %v", n, names)
		}
	}
}

func TestFixedScopesMeetHalfway(t *testing.T) {
	tw := &tweet{doc: splitAtSpaces("A b c d e F"), names: []scope.Name{{To: 1}, {From: 5, To: 6}}}
	labels := (&crf{graph: scopeGraph(1), fixed: true}).labels(tw, false)
	for i, part := range []scope.Part{scope.After, scope.After, scope.Before, scope.Before} {
		if labels[1+i].Allowed != scope.Allow(part) {
			t.Errorf("word %d allows %b", 1+i, labels[1+i].Allowed)
		}
	}
}

func TestTheJointModelsTiedGradient(t *testing.T) {
	c := invented(t)
	words, err := c.lexicon(1)
	if err != nil {
		t.Fatal(err)
	}
	m, tw := joint(words)[0], &c.tweets[0]
	jumps, rows := make([]float32, len(m.graph.Jumps)), make([]float32, len(tw.doc.Tokens)*m.graph.Width)
	loss := func(dJumps []float32) float64 { return m.loss(tw)(jumps, rows, dJumps, make([]float32, len(rows))) }
	gradient, unused := make([]float32, len(jumps)), make([]float32, len(jumps))
	if loss(gradient); learn.Largest(gradient) == 0 {
		t.Fatal("no gradient")
	}
	for j := range jumps {
		jumps[j] = 0.01
		above := loss(unused)
		jumps[j] = -0.01
		below := loss(unused)
		if jumps[j] = 0; math.Abs((above-below)/0.02-float64(gradient[j])) > 2e-3 {
			t.Errorf("jump %d: gradient %g, finite difference %g", j, gradient[j], (above-below)/0.02)
		}
	}
}

func TestCountsOfEachTask(t *testing.T) {
	const positive, neutral, negative = 0, 1, 2
	name := func(at, sentiment int) scope.Name {
		return scope.Name{From: at, To: at + 1, Sentiment: sentiment}
	}
	var got counts
	got.add([]scope.Name{name(0, positive), name(1, positive), name(2, neutral), name(3, neutral), name(4, negative)},
		[]scope.Name{name(0, positive), name(1, negative), name(2, neutral), name(3, negative), name(9, neutral), name(10, neutral)})
	tally := func(hits, wanted, given int) score.Counts {
		return score.Counts{Hits: hits, Wanted: wanted, Given: given}
	}
	if want := (counts{tally(4, 5, 6), tally(2, 5, 6), tally(3, 5, 6), tally(1, 3, 3)}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPairedTTest(t *testing.T) {
	folds := func(hits ...int) (all []counts) {
		for _, n := range hits {
			all = append(all, counts{{Hits: n, Wanted: 100, Given: 100}})
		}
		return all
	}
	// Differences of 1, 2 and 3 give t = 2√3 with two degrees of freedom, so p = 1 - t/√(t²+2).
	p, ok := Results{"ss": folds(10, 50, 90), "other": folds(11, 52, 93)}.pValue("other", entity)
	if want := 1 - math.Sqrt(12.0/14); !ok || math.Abs(p-want) > 1e-6 {
		t.Errorf("p = %g, want %g", p, want)
	}
}
