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
	// unnamed is the part of signs from sentences that do not name it, on which its scopes are silent.
	unnamed [2]tally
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
	all, named := make([]Evidence, len(s.Entities)), map[[2]int]bool{}
	for i := range all {
		e := &all[i]
		e.topic = known.Foci[i].Topic()
		e.signs[Good].story, e.signs[Bad].story = tone[Good], tone[Bad]
		e.unnamed = e.signs
		for _, m := range s.Entities[i].Mentions {
			if m.Source.Sentiment != "" {
				e.scoped++
				named[[2]int{i, m.Sentence}] = true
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
		add := func(signs *[2]tally) {
			signs[signOf(x)].addLink(x, weight*(1-link.Reversed))
			signs[1-signOf(x)].addLink(x, weight*link.Reversed)
		}
		if add(&e.signs); !named[[2]int{link.Entity.Index, x.Sentence}] {
			add(&e.unnamed)
		}
	}
	return all
}

// Unnamed returns the evidence as it would be if the sentences that name the entity held no news,
// and whether that leaves enough of it for the story to mean the same.
func (e Evidence) Unnamed() (Evidence, bool) {
	all, left := e.signs[Good].links+e.signs[Bad].links, e.unnamed[Good].links+e.unnamed[Bad].links
	e.signs = e.unnamed
	return e, left >= max(2, all/2)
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
