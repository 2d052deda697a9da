// Package role decides why each entity is in a story: the text says something
// about it, it only speaks about others, or it is in the page's furniture.
// Ben-Ami et al. have no roles; without them, a broker who downgrades a stock
// shares the stock's bad news.
package role

import (
	"tenor/services/relevance/boost"
	"tenor/services/relevance/story"
	"tenor/shared/message"
)

// Classes are the roles in the order that the model numbers them.
var Classes = [...]message.Role{message.Subject, message.Source, message.Boilerplate}

// Estimate is the probability of each of Classes.
type Estimate [len(Classes)]float32

// Subject is the probability that the text says something about the entity.
func (e Estimate) Subject() float32 { return e[0] }

// Role is the likeliest role. Both other roles silence an entity, so they count together against Subject.
func (e Estimate) Role() message.Role {
	switch {
	case e[0] >= e[1]+e[2]:
		return message.Subject
	case e[1] >= e[2]:
		return message.Source
	}
	return message.Boilerplate
}

// Classify returns an estimate for each of a story's entities.
func Classify(m *boost.Model, s *story.Story) []Estimate {
	p := m.Classify(func(rows *boost.Rows) { Describe(rows, s) })
	estimates := make([]Estimate, len(s.Entities))
	for i := range estimates {
		estimates[i] = Estimate(p[i*len(Classes):])
	}
	return estimates
}
