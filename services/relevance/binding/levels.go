package binding

import (
	"tenor/services/relevance/story"
	"tenor/shared/message"
)

// DocumentLevel takes every expression to be about every entity (section IV-A).
func DocumentLevel(*story.Story, Pair, message.Focus) bool { return true }

// SentenceLevel takes an expression to be about the entities in its sentence (section IV-B).
func SentenceLevel(s *story.Story, p Pair, _ message.Focus) bool {
	return p.Entity.In(s.Sentences[p.Expression.Sentence].Range)
}
