package assess

import (
	"tenor/services/relevance/binding"
	"tenor/services/relevance/boost"
	"tenor/services/relevance/focus"
	"tenor/services/relevance/role"
	"tenor/services/relevance/story"
	"tenor/services/relevance/syntax"
)

// Binder is all of the stage but its verdict: roles, foci, and links from expressions to entities.
type Binder struct {
	method          Method
	roles, reversal *boost.Model
	focus           focus.Classifier
	binding         binding.Method
	parser          *syntax.Model // nil if the method needs none
}

// Know estimates each entity's role and focus.
func (b *Binder) Know(s *story.Story) binding.Known {
	roles := role.Classify(b.roles, s)
	return binding.Known{Roles: roles, Foci: b.focus.Classify(s, roles)}
}

// Bind links a story's expressions to its entities.
func (b *Binder) Bind(s *story.Story, known binding.Known) []binding.Link {
	if b.parser != nil {
		b.parser.ParseStory(s)
	}
	if b.method.Focus == Withheld {
		known.Foci = make([]focus.Estimate, len(s.Entities))
	}
	links := b.binding.Bind(s, known)
	binding.Reverse(b.reversal, s, links)
	return links
}
