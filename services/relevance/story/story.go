// Package story lays a Mentions message over the tokens of its text, which is
// the input that Ben-Ami et al. assume in section IV-H: paragraphs, sentences,
// every reference to every entity, and the candidate sentiment expressions.
package story

import (
	"fmt"
	"slices"

	"tenor/shared/message"
	"tenor/shared/text"
)

// Story is a text with its mentions and expressions located.
type Story struct {
	*text.Document
	// Words has one entry for each token.
	Words []Word
	// Entities are in the order of the message.
	Entities []Entity
	// Expressions are in reading order.
	Expressions []Expression
	// Casts has one entry for each type of entity.
	Casts []*Cast
	// Heads gives each token's syntactic head, or -1. It is nil until the story is parsed.
	Heads []int

	sentences []sentence
}

// Cast is the entities of one type. Focus and relevance are decided among them
// alone (section III).
type Cast struct {
	Type message.Type
	// Entities are ordered by their number of mentions, most first.
	Entities []*Entity
	// Mentions are in reading order.
	Mentions []*Mention
}

// Entity is someone or something that a story mentions at least once.
type Entity struct {
	// Index is its place in Story.Entities, and Rank its place in Cast.Entities.
	Index, Rank int
	Cast        *Cast
	// Mentions are in reading order.
	Mentions []*Mention
}

// Place is where a mention or an expression stands.
type Place struct {
	text.Range
	Sentence, Paragraph int
}

// Mention is one reference to an entity.
type Mention struct {
	Place
	Entity *Entity
	// Order is its place in Cast.Mentions.
	Order  int
	Source *message.Mention
	// List is the phrase that holds it: "Intel (INTC), AMD and Nvidia" for each of the three.
	List *List
}

// Expression is a run of words that carries good or bad news.
type Expression struct {
	Place
	Source *message.Expression
}

// Sign is 1 for good news and -1 for bad.
func (x *Expression) Sign() float64 {
	if x.Source.Sentiment == message.Negative {
		return -1
	}
	return 1
}

// New locates a message's mentions and expressions. It refuses a span that covers no word of the story.
func New(m *message.Mentions) (*Story, error) {
	s := &Story{Document: text.Split(m.Title, m.Text)}
	s.readWords()
	s.findHeadings()
	if err := s.addExpressions(m.Expressions); err != nil {
		return nil, err
	}
	if err := s.addEntities(m.Entities); err != nil {
		return nil, err
	}
	for _, cast := range s.Casts {
		s.arrange(cast)
	}
	return s, nil
}

func (s *Story) addExpressions(expressions []message.Expression) error {
	s.Expressions = make([]Expression, len(expressions))
	for i := range expressions {
		place, err := s.place(expressions[i].Span)
		if err != nil {
			return err
		}
		s.Expressions[i] = Expression{place, &expressions[i]}
		s.sentences[place.Sentence].expressions++
	}
	slices.SortStableFunc(s.Expressions, func(a, b Expression) int { return a.From - b.From })
	return nil
}

func (s *Story) addEntities(entities []message.Mentioned) error {
	s.Entities = make([]Entity, len(entities))
	for i := range entities {
		source, e := &entities[i], &s.Entities[i]
		if len(source.Mentions) == 0 {
			return fmt.Errorf("entity %q has no mention", source.Name)
		}
		*e = Entity{Index: i, Cast: s.cast(source.Type), Mentions: make([]*Mention, len(source.Mentions))}
		mentions := make([]Mention, len(source.Mentions))
		for j := range mentions {
			place, err := s.place(source.Mentions[j].Span)
			if err != nil {
				return err
			}
			mentions[j] = Mention{Place: place, Entity: e, Source: &source.Mentions[j]}
			e.Mentions[j] = &mentions[j]
			s.sentences[place.Sentence].mentions++
		}
		slices.SortStableFunc(e.Mentions, inReadingOrder)
		e.Cast.Entities = append(e.Cast.Entities, e)
		e.Cast.Mentions = append(e.Cast.Mentions, e.Mentions...)
	}
	return nil
}

// place cuts a span at the end of the sentence that it starts in.
func (s *Story) place(span message.Span) (Place, error) {
	r := s.Locate(span)
	if r.Len() == 0 {
		return Place{}, fmt.Errorf("%s[%d:%d] covers no word of the story", span.Field, span.Start, span.End)
	}
	sentence := s.SentenceOf(r.From)
	r.To = min(r.To, sentence.To)
	return Place{r, int(s.Tokens[r.From].Sentence), sentence.Paragraph}, nil
}

func (s *Story) cast(t message.Type) *Cast {
	for _, cast := range s.Casts {
		if cast.Type == t {
			return cast
		}
	}
	s.Casts = append(s.Casts, &Cast{Type: t})
	return s.Casts[len(s.Casts)-1]
}

func (s *Story) arrange(cast *Cast) {
	slices.SortStableFunc(cast.Mentions, inReadingOrder)
	for i, m := range cast.Mentions {
		m.Order = i
	}
	slices.SortStableFunc(cast.Entities, func(a, b *Entity) int {
		if more := len(b.Mentions) - len(a.Mentions); more != 0 {
			return more
		}
		return inReadingOrder(a.Mentions[0], b.Mentions[0])
	})
	for rank, e := range cast.Entities {
		e.Rank = rank
	}
	s.findLists(cast)
}

func inReadingOrder(a, b *Mention) int { return a.From - b.From }

// InTitle reports whether the title mentions the entity.
func (e *Entity) InTitle() bool { return e.Mentions[0].Paragraph == 0 }

// Paragraphs is the number of the last paragraph, plus one.
func (s *Story) Paragraphs() int { return s.Sentences[len(s.Sentences)-1].Paragraph + 1 }

// Lead is the index of the text's first sentence, or the number of sentences if there is only a title.
func (s *Story) Lead() int {
	n, _ := slices.BinarySearchFunc(s.Sentences, 1, func(x text.Sentence, paragraph int) int { return x.Paragraph - paragraph })
	return n
}

// Following returns the index of the first of some mentions, in reading order, to start at or after a token.
func Following(mentions []*Mention, token int) int {
	low, high := 0, len(mentions)
	for low < high {
		if middle := (low + high) / 2; mentions[middle].From < token {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// Level numbers the types whose ways differ, for a model to tell them apart.
// Any other is treated as a company is.
func (c *Cast) Level() uint8 {
	return uint8(1 + slices.Index([]message.Type{message.Organization, message.Asset, message.Drug, message.Disease, message.Person}, c.Type))
}

// In reports whether a mention of the entity starts in a range.
func (e *Entity) In(r text.Range) bool {
	i := Following(e.Mentions, r.From)
	return i < len(e.Mentions) && e.Mentions[i].From < r.To
}
