package relevance

import (
	"fmt"
	"slices"

	"tenor/services/relevance/binding"
	"tenor/services/relevance/focus"
	"tenor/services/relevance/story"
	"tenor/shared/message"
	"tenor/training/corpus"
)

// Example is a story as the stage is given it, tied to its labels.
type Example struct {
	*story.Story
	Labels *corpus.Story

	// entities and expressions give the index of each one's label, or -1.
	entities    []int
	expressions map[*story.Expression]int
}

// NewExample ties what ner-scope found in a row to its labels.
func NewExample(row *corpus.Story, found message.Mentions) (*Example, error) {
	s, err := story.New(&found)
	if err != nil {
		return nil, fmt.Errorf("row %q: %w", row.ID, err)
	}
	x := &Example{Story: s, Labels: row, expressions: map[*story.Expression]int{}}
	for _, e := range found.Entities {
		x.entities = append(x.entities, labelOf(row, e))
	}
	for i := range s.Expressions {
		span := s.Expressions[i].Source.Span
		label := slices.IndexFunc(row.Expressions, func(l corpus.Expression) bool { return l.Span == span })
		if label < 0 {
			label = slices.IndexFunc(row.Expressions, func(l corpus.Expression) bool { return overlap(l.Span, span) })
		}
		x.expressions[&s.Expressions[i]] = label
	}
	return x, nil
}

// labelOf returns the labelled entity that shares most names with one that was found, or -1.
func labelOf(row *corpus.Story, found message.Mentioned) int {
	best, most := -1, 0
	for i, e := range row.Entities {
		shared := 0
		for _, m := range found.Mentions {
			if m.Kind == message.Name && slices.ContainsFunc(e.Mentions, func(l corpus.Mention) bool { return overlap(l.Span, m.Span) }) {
				shared++
			}
		}
		if shared > most && (e.Type == "" || e.Type == found.Type) {
			best, most = i, shared
		}
	}
	return best
}

func overlap(a, b message.Span) bool { return a.Field == b.Field && a.Start < b.End && b.Start < a.End }

// Entity returns the labels of the story's entity i, or nil.
func (x *Example) Entity(i int) *corpus.Entity {
	if x.entities[i] < 0 {
		return nil
	}
	return &x.Labels.Entities[x.entities[i]]
}

// Foci returns the labelled focus of each entity. One with no label is minor.
func (x *Example) Foci() []focus.Estimate {
	foci := make([]focus.Estimate, len(x.Entities))
	for i := range foci {
		foci[i] = focus.Given(message.Minor)
		if label := x.Entity(i); label != nil {
			foci[i] = focus.Given(label.Focus)
		}
	}
	return foci
}

// Pair says what the labels hold of a pair. Known is false if either half has none.
func (x *Example) Pair(p binding.Pair) (relevant, reversed, known bool) {
	entity, expression := x.entities[p.Entity.Index], x.expressions[p.Expression]
	if entity < 0 || expression < 0 {
		return false, false, false
	}
	label := &x.Labels.Expressions[expression]
	return slices.Contains(label.Targets, entity), slices.Contains(label.ReversedFor, entity), true
}
