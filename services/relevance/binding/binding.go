// Package binding decides which entities each sentiment expression is relevant
// to. It has every method of Ben-Ami et al. 2015, "Exploiting the Focus of the
// Document for Enhanced Entities' Sentiment Relevance Detection", section IV,
// and one of Tenor's own.
//
// Each type of entity is decided by itself, so an expression's entities of
// several types are the intersection of section III-B. An expression is tried
// against a bounded number of entities, so time and output are linear in the
// story's length.
package binding

import (
	"slices"

	"tenor/services/relevance/focus"
	"tenor/services/relevance/role"
	"tenor/services/relevance/story"
	"tenor/shared/message"
)

// Method binds a story's expressions to its entities.
type Method interface {
	// Bind returns the links that have some chance, each entity's in reading order.
	Bind(s *story.Story, known Known) []Link
}

// Known is what has been decided about each entity so far.
type Known struct {
	Roles []role.Estimate
	// Foci are all zero when focus is withheld.
	Foci []focus.Estimate
}

// Pair is one instance of the relevance problem (section III-A).
type Pair struct {
	Expression *story.Expression
	Entity     *story.Entity
}

// Link says how likely an expression is to be relevant to an entity. The paper's methods only say 1.
type Link struct {
	Pair
	Probability float32
	// Reversed is the probability that, if relevant, it has the opposite sign for this entity.
	Reversed float32
}

// Bound reports whether the expression is taken to be relevant. The threshold
// that gives the best F1 is half that F1 (Lipton et al. 2014).
func (l Link) Bound() bool { return l.Probability >= 0.43 }

// Quote returns the expression with the sentiment that it has for the entity.
func (l Link) Quote() message.Expression {
	x := *l.Expression.Source
	if l.Reversed > 0.5 {
		x.Sentiment = message.Positive
		if l.Expression.Sign() > 0 {
			x.Sentiment = message.Negative
		}
	}
	return x
}

// MaxCandidates is the most entities of a type that one expression is tried against.
const MaxCandidates = 32

// Pairs returns what the paper's methods judge: every expression with every
// entity, unless a type has too many, and then with those that are near it.
func Pairs(s *story.Story) []Pair {
	var pairs []Pair
	for _, cast := range s.Casts {
		for i := range s.Expressions {
			x := &s.Expressions[i]
			if len(cast.Entities) > MaxCandidates {
				pairs = appendNear(pairs, cast, x)
				continue
			}
			for _, e := range cast.Entities {
				pairs = append(pairs, Pair{x, e})
			}
		}
	}
	return pairs
}

// appendNear pairs an expression with the entities that could well be its
// subject: the most mentioned, those in its sentence, the last few before that
// and the next one after.
func appendNear(pairs []Pair, cast *story.Cast, x *story.Expression) []Pair {
	const frequent, eachSide, earlier, steps = 2, 14, 3, 48
	start := len(pairs)
	add := func(e *story.Entity) {
		if pair := (Pair{x, e}); !slices.Contains(pairs[start:], pair) {
			pairs = append(pairs, pair)
		}
	}
	next := story.Following(cast.Mentions, x.From)
	lists := 0 // passed, in earlier sentences
	for i := next - 1; i >= max(0, next-steps) && len(pairs)-start < eachSide; i-- {
		m := cast.Mentions[i]
		if m.Sentence != x.Sentence && (i == next-1 || m.List != cast.Mentions[i+1].List) {
			if lists++; lists > earlier || x.Sentence-m.Sentence > 12 {
				break
			}
		}
		add(m.Entity)
	}
	before := len(pairs)
	for _, m := range cast.Mentions[next:min(len(cast.Mentions), next+steps)] {
		if len(pairs)-before == eachSide || m.Sentence > x.Sentence+2 || m.Sentence > x.Sentence && m.List != cast.Mentions[next].List {
			break
		}
		add(m.Entity)
	}
	for _, e := range cast.Entities[:min(frequent, len(cast.Entities))] {
		if len(e.Mentions) > 1 || e.Mentions[0].Sentence < 3 {
			add(e)
		}
	}
	return pairs
}

// Rule is a method that needs no training.
type Rule func(s *story.Story, p Pair, focus message.Focus) bool

// Bind implements Method.
func (r Rule) Bind(s *story.Story, known Known) []Link {
	var links []Link
	for _, p := range Pairs(s) {
		if r(s, p, known.Foci[p.Entity.Index].Focus) {
			links = append(links, Link{Pair: p, Probability: 1})
		}
	}
	return links
}
