// Package tagger trains what ner-scope runs: the lexicon, and the weights behind
// the scope model and the expression tagger.
package tagger

import (
	"slices"

	"tenor/services/ner-scope/expression"
	"tenor/services/ner-scope/scope"
	"tenor/shared/message"
	"tenor/shared/text"
	"tenor/training/corpus"
)

// Label is what the labels leave open for one token. Training sums over all that they allow.
type Label struct {
	Allowed scope.Allowed
	// Types has a bit for each type that the token may have, if it is in a name.
	Types uint32
}

// Sentence is one training example.
type Sentence struct {
	Set    *corpus.Set
	Story  *corpus.Story
	Tokens []text.Token
	// Marks tell how each token matches the company directory.
	Marks  []uint8
	Labels []Label
	// Tags are those of package expression, or nil if the set does not label expressions.
	Tags []int
}

// Types returns the entity types that some sets label. Where they only ever
// say that a name is one of several, the first stands for all.
func Types(sets []*corpus.Set) []message.Type {
	var types []message.Type
	for _, ambiguous := range []bool{false, true} {
		for _, set := range sets {
			for _, story := range set.Stories {
				for _, e := range story.Entities {
					if len(e.Types) > 0 && len(e.Types) > 1 == ambiguous && typeBits(types, e.Types) == 0 {
						types = append(types, e.Types[0])
					}
				}
			}
		}
	}
	slices.Sort(types)
	return types
}

func typeBits(all, some []message.Type) (bits uint32) {
	for i, t := range all {
		if slices.Contains(some, t) {
			bits |= 1 << i
		}
	}
	return bits
}

// Label returns a story's sentences.
func (l *Labeller) Label(set *corpus.Set, story *corpus.Story, doc *text.Document, marks []uint8) []Sentence {
	labels, named := make([]Label, len(doc.Tokens)), make([]bool, len(doc.Tokens))
	open := typeBits(l.types, l.types) &^ typeBits(l.types, set.Types)
	for i, token := range doc.Tokens {
		if labels[i] = l.unlabelled(token, marks[i], open); len(story.Entities) == 0 && story.Sentiment != "" {
			labels[i].Allowed = labels[i].Allowed.With(number(story.Sentiment))
		}
	}
	var tags []int
	said := map[int32][]corpus.Expression{} // by sentence
	if set.Expressions {
		tags = slices.Repeat([]int{expression.Outside}, len(doc.Tokens))
	}
	for _, x := range story.Expressions {
		if at := locate(doc, x.Span); at.Len() > 0 && x.Sentiment != message.Neutral {
			tagExpression(tags[at.From:at.To], x.Sentiment)
			said[doc.Tokens[at.From].Sentence] = append(said[doc.Tokens[at.From].Sentence], x)
		}
	}
	for entity, e := range story.Entities {
		for _, mention := range e.Mentions {
			at := locate(doc, mention.Span)
			name := labels[at.From:at.To]
			if len(name) == 0 || len(e.Types) == 0 || slices.Contains(named[at.From:at.To], true) {
				continue
			}
			sentiments := scope.Anything
			if mention.Sentiment != "" {
				sentiments = scope.Anything.With(number(mention.Sentiment))
			} else if set.Expressions {
				sentiments = implied(said[doc.Tokens[at.From].Sentence], entity)
			}
			for i := range name {
				name[i] = Label{scope.Allow(scope.PartOf(i, len(name))) & sentiments, typeBits(l.types, e.Types)}
				named[at.From+i] = true
			}
		}
	}
	sentences := make([]Sentence, len(doc.Sentences))
	for i, s := range doc.Sentences {
		sentences[i] = Sentence{Set: set, Story: story, Tokens: doc.In(s.Range), Marks: marks[s.From:s.To], Labels: labels[s.From:s.To]}
		if tags != nil {
			sentences[i].Tags = tags[s.From:s.To]
			labelNameless(sentences[i].Labels, said[int32(i)])
		}
	}
	return sentences
}

// locate returns a span's tokens, as far as they lie in one sentence.
func locate(doc *text.Document, span message.Span) text.Range {
	at := doc.Locate(span)
	if at.Len() > 0 {
		at.To = min(at.To, doc.SentenceOf(at.From).To)
	}
	return at
}

func number(s message.Sentiment) int { return slices.Index(message.Sentiments[:], s) }

// tagExpression tags an expression's tokens, unless it overlaps one that is tagged already.
func tagExpression(tags []int, s message.Sentiment) {
	if slices.Min(tags) != expression.Outside {
		return
	}
	begin, inside := expression.BeginPositive, expression.InsidePositive
	if s == message.Negative {
		begin, inside = expression.BeginNegative, expression.InsideNegative
	}
	for i := range tags {
		tags[i] = inside
	}
	tags[0] = begin
}

// implied returns the sentiments that a sentence's expressions allow one of its names.
func implied(said []corpus.Expression, entity int) scope.Allowed {
	signs := make([]message.Sentiment, len(said))
	for i, x := range said {
		signs[i] = x.For(entity)
	}
	return net(signs)
}

// labelNameless gives the path for a sentence with no name the sign of its expressions.
func labelNameless(labels []Label, said []corpus.Expression) {
	signs := make([]message.Sentiment, len(said))
	for i, x := range said {
		signs[i] = x.Sentiment
	}
	labels[0].Allowed &^= scope.Allow(scope.Nameless) &^ net(signs)
}

// net returns the sentiment of some signs together: any, if they disagree.
func net(signs []message.Sentiment) scope.Allowed {
	switch good, bad := slices.Contains(signs, message.Positive), slices.Contains(signs, message.Negative); {
	case good && bad:
		return scope.Anything
	case good:
		return scope.Anything.With(number(message.Positive))
	case bad:
		return scope.Anything.With(number(message.Negative))
	}
	return scope.Anything.With(number(message.Neutral))
}
