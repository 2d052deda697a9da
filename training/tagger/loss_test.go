package tagger

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tenor/services/ner-scope/expression"
	"tenor/services/ner-scope/lexicon"
	"tenor/services/ner-scope/linear"
	"tenor/services/ner-scope/scope"
	"tenor/shared/message"
	"tenor/shared/text"
	"tenor/training/corpus"
	"tenor/training/fit"
)

var someTypes = []message.Type{message.Company, message.Person}

// labelled returns a story with a sentence of two names, one of no name, and people left unlabelled.
func labelled(words *lexicon.Lexicon) []Sentence {
	span := func(start, end int) message.Span { return message.Span{Field: message.Text, Start: start, End: end} }
	company := func(start, end int) corpus.Entity {
		return corpus.Entity{Types: someTypes[:1], Mentions: []corpus.Mention{{Span: span(start, end)}}}
	}
	story := &corpus.Story{
		Text:     "Acme Steel took orders from Bolt. Demand fell.",
		Entities: []corpus.Entity{company(0, 10), company(28, 32)},
		Expressions: []corpus.Expression{
			{Span: span(11, 27), Sentiment: message.Positive, Targets: []int{0, 1}, ReversedFor: []int{1}},
			{Span: span(34, 45), Sentiment: message.Negative},
		},
	}
	doc := text.Split("", story.Text)
	set := &corpus.Set{Types: someTypes[:1], Expressions: true, Stories: []corpus.Story{*story}}
	return NewLabeller([]*corpus.Set{set}, someTypes, words).Label(set, story, doc, make([]uint8, len(doc.Tokens)))
}

func noWords(t *testing.T) *lexicon.Lexicon {
	words, err := lexicon.Read(NewVocabulary().Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return words
}

func TestASetSupervisesOnlyWhatItLabels(t *testing.T) {
	const positive, negative, company, person = 0, 2, 1, 2
	free := Label{scope.Outside | scope.Allow(scope.Inside), person}
	sentences := labelled(noWords(t))
	if capitalised := sentences[1].Labels[0]; !capitalised.Allowed.Has(scope.Arc{Part: scope.Single}) || capitalised.Types != person {
		t.Errorf("an unknown capitalised word may not be an unlabelled person: %v", capitalised)
	}
	want := []Label{
		{scope.Allow(scope.First).With(positive), company}, {scope.Allow(scope.Last).With(positive), company},
		free, free, free, {scope.Allow(scope.Single).With(negative), company}, free,
	}
	if !slices.Equal(sentences[0].Labels, want) {
		t.Errorf("labels %v, want %v", sentences[0].Labels, want)
	}
	if nameless := scope.Allow(scope.Nameless); sentences[1].Labels[0].Allowed&nameless != nameless.With(negative) {
		t.Error("the sentence with no name is not negative")
	}
	if want := []int{expression.BeginNegative, expression.InsideNegative, expression.Outside}; !slices.Equal(sentences[1].Tags, want) {
		t.Errorf("tags %v, want %v", sentences[1].Tags, want)
	}
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	words := noWords(t)
	problem := NewProblem(scope.NewGraph(len(someTypes)), linear.NewFeatures(words, len(someTypes)), len(expression.Lattice.Jumps))
	for _, s := range labelled(words) {
		problem.Add(s)
	}
	objective, n := problem.Objective(fit.Options{L2: 0.1})
	random := rand.New(rand.NewPCG(1, 2))
	x, gradient, unused := make([]float32, n), make([]float32, n), make([]float32, n)
	for i := range x {
		x[i] = float32(random.NormFloat64()) / 5
	}
	objective(x, gradient)
	const step = 1.0 / 64
	for i := 0; i < n; i += 1 + i/40 { // every jump's weight, then a spread of the rest
		was := x[i]
		x[i] = was + step
		above := objective(x, unused)
		x[i] = was - step
		below := objective(x, unused)
		x[i] = was
		if want := (above - below) / (2 * step); math.Abs(want-float64(gradient[i])) > 2e-3 {
			t.Errorf("weight %d: gradient %.4f, finite difference %.4f", i, gradient[i], want)
		}
	}
}
