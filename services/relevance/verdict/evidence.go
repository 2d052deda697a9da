package verdict

import (
	"tenor/services/relevance/binding"
	"tenor/services/relevance/story"
)

// The signs.
const (
	Good = iota
	Bad
)

// Evidence sums up what a story says of one entity.
type Evidence struct {
	signs [2]tally
	// scoped counts its mentions that the scope model read.
	scoped float32
	topic  float32
}

// tally is the evidence for one sign.
type tally struct {
	scopes, strongestScope, titleScope float32
	links, strongestLink, titleLinks   float32
	// early is links with the opening counting most, since today's news outweighs background.
	early float32
	// story is this sign's share of all the story's expressions, bound or not.
	story float32
}

// Gather returns the evidence on each of a story's entities.
func Gather(s *story.Story, known binding.Known, links []binding.Link) []Evidence {
	var tone [2]float32
	for i := range s.Expressions {
		tone[signOf(&s.Expressions[i])] += 1 / float32(len(s.Expressions)+1)
	}
	all := make([]Evidence, len(s.Entities))
	for i := range all {
		e := &all[i]
		e.topic = known.Foci[i].Topic()
		e.signs[Good].story, e.signs[Bad].story = tone[Good], tone[Bad]
		for _, m := range s.Entities[i].Mentions {
			if m.Source.Sentiment != "" {
				e.scoped++
				e.signs[Good].addScope(m, float32(m.Source.Probabilities.Positive))
				e.signs[Bad].addScope(m, float32(m.Source.Probabilities.Negative))
			}
		}
	}
	for _, link := range links {
		x, e := link.Expression, &all[link.Entity.Index]
		weight := link.Probability
		if x.Source.Confidence > 0 {
			weight *= float32(x.Source.Confidence)
		}
		e.signs[signOf(x)].addLink(x, weight*(1-link.Reversed))
		e.signs[1-signOf(x)].addLink(x, weight*link.Reversed)
	}
	return all
}

func signOf(x *story.Expression) int {
	if x.Sign() < 0 {
		return Bad
	}
	return Good
}

func (t *tally) addScope(m *story.Mention, p float32) {
	t.scopes += p
	t.strongestScope = max(t.strongestScope, p)
	if m.Paragraph == 0 {
		t.titleScope = max(t.titleScope, p)
	}
}

func (t *tally) addLink(x *story.Expression, weight float32) {
	t.links += weight
	t.strongestLink = max(t.strongestLink, weight)
	t.early += weight * 2 / float32(2+x.Sentence)
	if x.Paragraph == 0 {
		t.titleLinks += weight
	}
}
