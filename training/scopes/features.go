package scopes

import (
	"math/bits"

	"tenor/services/ner-scope/linear"
	"tenor/shared/learn"
)

// The kinds of feature that the experiments add to those of package linear.
var (
	placeInMessage = learn.Name("place in message")
	partOfSpeech   = learn.Name("part of speech")
	embedding      = learn.Name("embedding")
	segment        = learn.Name("segment")
)

// vectorReach is how many tokens to each side a word's embedding bears on.
const vectorReach = 1

// appendContext adds the inputs of token i that depend on its place in a tweet.
func (m *crf) appendContext(inputs []learn.Input, t *tweet, i int) []learn.Input {
	n, f := len(t.doc.Tokens), m.features
	inputs = append(inputs,
		placeInMessage.Is(0).Is(bits.Len(uint(n))).On(f.All),
		placeInMessage.Is(1).Is(min(i, 3)).On(f.All),
		placeInMessage.Is(2).Is(min(n-1-i, 3)).On(f.All))
	if m.pos {
		for places := -linear.Reach; places <= linear.Reach; places++ {
			inputs = append(inputs, partOfSpeech.Is(places).And(t.tagAt(i+places)).On(f.All))
		}
		inputs = append(inputs, partOfSpeech.And(t.tagAt(i-1)).And(t.tagAt(i)).And(t.tagAt(i+1)).On(f.Names))
	}
	if m.semi {
		inputs = m.appendSegments(inputs, t, i)
	}
	return inputs
}

func (t *tweet) tagAt(i int) learn.Feature {
	if i < 0 || i >= len(t.POS) {
		return 0
	}
	return learn.Name(t.POS[i])
}

// appendSegments describes each name that could end at token i, as a whole: its length, its
// words, their shapes, its first word, and what lies on both sides of it.
func (m *crf) appendSegments(inputs []learn.Input, t *tweet, i int) []learn.Input {
	word := func(j int) (form, shape learn.Feature) {
		if j < 0 || j >= len(t.doc.Tokens) {
			return 0, 0
		}
		return learn.Name(linear.Fold(t.doc.Tokens[j].Text)), learn.Name(linear.Shape(t.doc.Tokens[j].Text))
	}
	after, afterShape := word(i + 1)
	var forms, shapes learn.Feature
	for n := 1; n <= min(longestSegment, i+1); n++ {
		first, firstShape := word(i - n + 1)
		before, beforeShape := word(i - n)
		forms, shapes = forms.And(first), shapes.And(firstShape)
		column := segmentColumn(m.graph, n)
		for kind, value := range [...]learn.Feature{0, forms, shapes, first, before, after, beforeShape.And(shapes).And(afterShape), before.And(after)} {
			inputs = append(inputs, segment.Is(n).Is(kind).And(value).On(learn.Columns{From: column, To: column + 1}))
		}
	}
	return inputs
}

// appendVector adds what a word's embedding gives to the token some places after it: each number is a feature's value.
func (m *crf) appendVector(inputs []learn.Input, word string, places int) []learn.Input {
	for dimension, value := range m.vectors.of(word) {
		inputs = append(inputs, learn.Input{Feature: embedding.Is(places).Is(dimension), Value: value, Columns: m.features.All})
	}
	return inputs
}

// near calls f with each word whose embedding bears on token i.
func (m *crf) near(t *tweet, i int, f func(word string, places int)) {
	for j := max(0, i-vectorReach); m.vectors != nil && j <= min(len(t.doc.Tokens)-1, i+vectorReach); j++ {
		f(t.doc.Tokens[j].Text, i-j)
	}
}
