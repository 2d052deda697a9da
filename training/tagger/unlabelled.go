package tagger

import (
	"unicode"
	"unicode/utf8"

	"tenor/services/ner-scope/lexicon"
	"tenor/services/ner-scope/linear"
	"tenor/services/ner-scope/scope"
	"tenor/shared/learn"
	"tenor/shared/message"
	"tenor/shared/text"
	"tenor/training/corpus"
)

// Labeller turns labelled stories into training sentences.
type Labeller struct {
	types []message.Type
	words *lexicon.Lexicon
	// edges counts, for each type, how often a word starts or ends a name and how often it occurs, in the sets that label the type.
	edges map[edge]share
}

type edge struct {
	word string
	kind int
}

type share struct{ part, whole int }

// NewLabeller returns the labeller for the sets that a model of some types learns from.
func NewLabeller(sets []*corpus.Set, types []message.Type, words *lexicon.Lexicon) *Labeller {
	l := &Labeller{types, words, map[edge]share{}}
	count := func(token text.Token, bits uint32, add share) {
		word := linear.Fold(token.Text)
		for kind := range types {
			if s := l.edges[edge{word, kind}]; bits>>kind&1 != 0 {
				l.edges[edge{word, kind}] = share{s.part + add.part, s.whole + add.whole}
			}
		}
	}
	for _, set := range sets {
		for _, story := range set.Stories {
			doc := text.Split(story.Title, story.Text)
			for _, token := range doc.Tokens {
				count(token, typeBits(types, set.Types), share{whole: 1})
			}
			for _, e := range story.Entities {
				for _, mention := range e.Mentions {
					if at := locate(doc, mention.Span); at.Len() > 0 {
						count(doc.Tokens[at.From], typeBits(types, e.Types), share{part: 1})
						count(doc.Tokens[at.To-1], typeBits(types, e.Types), share{part: 1})
					}
				}
			}
		}
	}
	return l
}

// unlabelled is what a token outside the labelled names may be: also a word of a name whose type the set does
// not label. Only a likely word may start or end one, or training would invent names to explain sentiments.
func (l *Labeller) unlabelled(token text.Token, mark uint8, types uint32) Label {
	if types == 0 {
		return Label{Allowed: scope.Outside}
	}
	word := linear.Fold(token.Text)
	if first, _ := utf8.DecodeRuneInString(token.Text); mark != 0 || unicode.IsUpper(first) && l.words.Find(learn.Name(word)).Casing != lexicon.Lower {
		return Label{scope.Anything, types}
	}
	var likely uint32
	for kind := range l.types {
		if s := l.edges[edge{word, kind}]; s.part > 0 && 10*s.part >= s.whole {
			likely |= 1 << kind & types
		}
	}
	if likely == 0 {
		return Label{scope.Outside | scope.Allow(scope.Inside), types}
	}
	return Label{scope.Anything, likely}
}
