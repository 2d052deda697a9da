package scopes

import (
	"context"

	"tenor/services/ner-scope/lexicon"
	"tenor/services/ner-scope/linear"
	"tenor/services/ner-scope/scope"
	"tenor/shared/learn"
	"tenor/shared/text"
	"tenor/training/fit"
)

// Variant is a row of the paper's tables.
type Variant struct {
	Name string
	// What it adds to or takes from the scope model.
	embeddings, pos, semi, fixed, noPropagation, ours bool
	// baseline builds a chain model instead: one CRF, or two that are run in turn.
	baseline func(*lexicon.Lexicon) []*crf
}

// Variants are all the models, in the order of Tables 2 and 3.
var Variants = []Variant{
	{Name: "pipeline", baseline: pipeline},
	{Name: "collapsed", baseline: collapsed},
	{Name: "joint", baseline: joint},
	{Name: "ss"},
	{Name: "ss-embeddings", embeddings: true},
	{Name: "ss-pos", pos: true},
	{Name: "ss-semi", semi: true},
	{Name: "ss-no-propagation", noPropagation: true},
	{Name: "ss-fixed", fixed: true},
	{Name: "ss-fixed-no-propagation", fixed: true, noPropagation: true},
	{Name: "ss-semi-fixed", semi: true, fixed: true},
	{Name: "best", pos: true, semi: true, ours: true},
}

// These were chosen on fold 1.
var (
	options           = fit.Options{Iterations: 50, L2: 0.5}
	eagerness float32 = 0.5
)

// features returns those of Table 1, bearing on some columns: all of them, those about names, and those about sentiment.
func features(words *lexicon.Lexicon, all, names, feeling learn.Columns) *linear.Features {
	f := linear.NewFeatures(words, 1)
	f.All, f.Names, f.Feeling = all, names, feeling
	return f
}

func columns(from, n int) learn.Columns { return learn.Columns{From: uint8(from), To: uint8(from + n)} }

func (v Variant) build(c *Corpus, words *lexicon.Lexicon) []*crf {
	if v.baseline != nil {
		return v.baseline(words)
	}
	m := &crf{graph: scopeGraph(1), pos: v.pos, semi: v.semi, fixed: v.fixed}
	end := uint8(scope.TypeColumn)
	if v.ours {
		m.graph, m.eagerness = scopeGraph(c.types), eagerness
		end += uint8(c.types)
	}
	if v.embeddings || v.ours {
		m.vectors = c.vectors
	}
	if v.semi {
		m.graph = semiMarkov(m.graph)
	}
	if v.noPropagation {
		m.graph = withoutPropagation(m.graph)
	}
	m.features = features(words, learn.Columns{From: scope.BeforeColumn, To: end},
		learn.Columns{From: scope.NameColumn, To: end}, learn.Columns{From: scope.BeforeColumn, To: scope.NameColumn})
	return []*crf{m}
}

// collapsed has one tag for each place and sentiment together.
func collapsed(words *lexicon.Lexicon) []*crf {
	g, _ := chain(scope.Sentiments, func(t tag) []uint8 { return []uint8{t.place + 2*t.sentiment} })
	all := columns(0, 1+2*scope.Sentiments)
	return []*crf{{graph: g, features: features(words, all, all, all)}}
}

// sentimentOf numbers a tag's sentiment, where a word outside a name has a fourth.
func sentimentOf(t tag) uint8 {
	if t.place == outside {
		return scope.Sentiments
	}
	return t.sentiment
}

// joint is a factorial CRF: its features and jumps are those of a layer of places
// and a layer of sentiments, which must agree on what is in a name.
func joint(words *lexicon.Lexicon) []*crf {
	g, pairs := chain(scope.Sentiments, func(t tag) []uint8 { return []uint8{t.place, places + sentimentOf(t)} })
	all := columns(0, places+scope.Sentiments+1)
	return []*crf{{graph: g, features: features(words, all, all, all), ties: factorial(pairs)}}
}

// pipeline finds the names, and then their sentiments without the features that are only about names.
func pipeline(words *lexicon.Lexicon) []*crf {
	names, _ := chain(1, func(t tag) []uint8 { return []uint8{t.place} })
	sentiments, _ := chain(scope.Sentiments, func(t tag) []uint8 { return []uint8{sentimentOf(t)} })
	first, second := columns(0, places), columns(0, scope.Sentiments)
	return []*crf{
		{graph: names, features: features(words, first, first, first), blind: true},
		{graph: sentiments, features: features(words, second, learn.Columns{}, second), told: true},
	}
}

// run fits a variant without one fold, and scores it on that fold.
func (v Variant) run(ctx context.Context, c *Corpus, words *lexicon.Lexicon, fold int) (result counts, err error) {
	var train, test []*tweet
	for i := range c.tweets {
		if t := &c.tweets[i]; t.Fold == fold {
			test = append(test, t)
		} else {
			train = append(train, t)
		}
	}
	models := v.build(c, words)
	for _, m := range models {
		if err := m.fit(ctx, train, options); err != nil {
			return result, err
		}
	}
	for _, t := range test {
		names := models[0].decoder.Names(models[0].rows(t))
		if last := models[len(models)-1]; last.told || v.ours {
			known := make([]text.Range, len(names))
			for i, name := range names {
				known[i] = name.Range
			}
			names = last.decoder.Given(last.rows(t), known)
		}
		result.add(t.names, names)
	}
	return result, nil
}
