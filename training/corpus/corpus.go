// Package corpus reads labelled files: JSON Lines of sentences or whole
// stories, in the form that docs/training.md describes.
package corpus

import (
	"hash/fnv"
	"slices"

	"tenor/shared/message"
	"tenor/shared/model"
)

// Set is one labelled file. It supervises only what it labels.
type Set struct {
	model.Source
	Stories []Story
	// Types are the entity types whose every name is labelled.
	Types []message.Type
	// Whole is true of a story set, whose entities have a focus and a role.
	Whole bool
	// Expressions is true if sentiment expressions are labelled.
	Expressions bool
}

// Story is one labelled row. In a sentence set, each labelled name is an entity with one mention.
type Story struct {
	ID          string       `json:"id"`
	Title       string       `json:"title"`
	Text        string       `json:"text"`
	Entities    []Entity     `json:"entities"`
	Expressions []Expression `json:"expressions"`
	// Sentiment labels a row as a whole, in a set with no entities.
	Sentiment message.Sentiment `json:"sentiment"`
	// TextFrom names the file that holds the words of a row which has only labels.
	TextFrom string `json:"text_from"`
}

// Entity is a labelled entity.
type Entity struct {
	// Type is empty where the labels do not say which of Types it is.
	Type      message.Type      `json:"type"`
	Types     []message.Type    `json:"-"`
	Name      string            `json:"name"`
	Ticker    string            `json:"ticker"`
	Focus     message.Focus     `json:"focus"`
	Role      message.Role      `json:"role"`
	Sentiment message.Sentiment `json:"sentiment"`
	Mentions  []Mention         `json:"mentions"`

	// Span is the one name of a sentence set's entity.
	message.Span
}

// Mention is a labelled name. Its sentiment is what its sentence says of it, if that is labelled.
type Mention struct {
	message.Span
	Sentiment message.Sentiment `json:"sentiment"`
}

// Expression is a labelled sentiment expression, and the entities that it is relevant to.
type Expression struct {
	message.Span
	Sentiment   message.Sentiment `json:"sentiment"`
	Targets     []int             `json:"targets"`
	ReversedFor []int             `json:"reversed_for"`
}

// For returns the sentiment that the expression has for an entity: neutral if it is not relevant.
func (x Expression) For(entity int) message.Sentiment {
	switch {
	case !slices.Contains(x.Targets, entity):
		return message.Neutral
	case !slices.Contains(x.ReversedFor, entity):
		return x.Sentiment
	case x.Sentiment == message.Positive:
		return message.Negative
	}
	return message.Positive
}

// HeldOut names a fixed share of a set's rows, by id. A tagger trained without them shows the errors that
// it will make on new text: on a tenth of sentences, for calibration, and a fifth of stories, for relevance.
func (s *Set) HeldOut(story *Story) bool {
	h := fnv.New32a()
	_, _ = h.Write([]byte(story.ID)) // a hash's Write never fails
	return h.Sum32()%10 == 0 || s.Whole && h.Sum32()%5 == 0
}

// SentimentAt returns the labelled sentiment of the name at a span, if there is one.
func (s *Story) SentimentAt(span message.Span) message.Sentiment {
	for _, e := range s.Entities {
		for _, m := range e.Mentions {
			if m.Span == span {
				return m.Sentiment
			}
		}
	}
	return ""
}

// Message returns the row as a story to analyse.
func (s *Story) Message() message.Story {
	return message.Story{ID: s.ID, Title: s.Title, Text: s.Text}
}
