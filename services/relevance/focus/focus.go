// Package focus decides a story's type with respect to each of its entities:
// whether the entity is its main topic, one of several related topics, one of a
// few in turn, or minor (Ben-Ami et al., sections III-A and IV-G).
package focus

import (
	"cmp"
	"slices"

	"tenor/services/relevance/role"
	"tenor/services/relevance/story"
	"tenor/shared/learn"
	"tenor/shared/message"
)

// Classes are the foci in the order that the models number them.
var Classes = [...]message.Focus{message.Minor, message.Main, message.Related, message.Few}

const minor, main, related, few = 0, 1, 2, 3

// Estimate is an entity's focus and the probability of each of Classes. The zero value is a focus withheld.
type Estimate struct {
	Focus         message.Focus
	Probabilities [len(Classes)]float32
}

// Given returns the estimate of a focus that is known.
func Given(focus message.Focus) Estimate {
	e := Estimate{Focus: focus}
	e.Probabilities[Class(focus)] = 1
	return e
}

// Class is the place of a focus in Classes. Anything else is minor.
func Class(focus message.Focus) int { return max(minor, slices.Index(Classes[:], focus)) }

// Topic is the probability that the entity is not minor.
func (e Estimate) Topic() float32 { return 1 - e.Probabilities[minor] }

// Classifier estimates the focus of each of a story's entities.
type Classifier interface {
	Classify(s *story.Story, roles []role.Estimate) []Estimate
}

// decide picks each entity's likeliest focus, leaving at most one of a type main.
func decide(s *story.Story, estimates []Estimate) {
	for _, cast := range s.Casts {
		first := slices.MaxFunc(cast.Entities, func(a, b *story.Entity) int {
			return cmp.Compare(estimates[a.Index].Probabilities[main], estimates[b.Index].Probabilities[main])
		})
		for _, e := range cast.Entities {
			p := estimates[e.Index].Probabilities
			if e != first {
				p[main] = 0
			}
			estimates[e.Index].Focus = Classes[learn.ArgMax(p[:])]
		}
	}
}
