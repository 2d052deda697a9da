package binding

import (
	"tenor/services/relevance/story"
	"tenor/shared/message"
	"tenor/shared/text"
)

// Syntactic proximity (section IV-D). The story must have been parsed.

// closeLinks is "sufficiently close". The paper gives no number there, but Figure 3 looks this far.
const closeLinks = 3

// DirectSyntactic takes an expression to be about the entities that it is closest to, if they are close.
func DirectSyntactic(s *story.Story, p Pair, _ message.Focus) bool {
	target, other := linksTo(s, p)
	return target <= closeLinks && target <= other
}

// InverseSyntactic takes an expression to be about an entity unless another is
// close, and closer. The paper also calls it "reverse" and "indirect".
func InverseSyntactic(s *story.Story, p Pair, _ message.Focus) bool {
	target, other := linksTo(s, p)
	return other > closeLinks || target <= other
}

// CombinedSyntactic is inverse for a main topic and direct for any other, or with focus withheld.
func CombinedSyntactic(s *story.Story, p Pair, focus message.Focus) bool {
	if focus == message.Main {
		return InverseSyntactic(s, p, focus)
	}
	return DirectSyntactic(s, p, focus)
}

// linksTo returns the fewest dependency links from the expression to a mention
// of the entity, and to one of another of its type. Past closeLinks they stop counting.
// A parser hangs a list from its first member, so every member is as close as the closest.
func linksTo(s *story.Story, p Pair) (target, other int) {
	target, other = closeLinks+1, closeLinks+1
	sentence, mentions := s.Sentences[p.Expression.Sentence].Range, p.Entity.Cast.Mentions
	mentions = mentions[story.Following(mentions, sentence.From):story.Following(mentions, sentence.To)]
	if len(mentions) == 0 {
		return target, other
	}
	links := linksFrom(s, sentence, p.Expression.Range)
	for _, m := range mentions {
		nearest := &other
		if m.List.Has(p.Entity) {
			nearest = &target
		}
		for i := m.From; i < m.To; i++ {
			*nearest = min(*nearest, int(links[i-sentence.From]))
		}
	}
	return target, other
}

// linksFrom returns the distance of each of a sentence's tokens from some of them.
func linksFrom(s *story.Story, sentence, from text.Range) (links [text.MaxSentence]uint8) {
	for i := sentence.From; i < sentence.To; i++ {
		if i < from.From || i >= from.To {
			links[i-sentence.From] = closeLinks + 1
		}
	}
	for range closeLinks {
		for i, head := range s.Heads[sentence.From:sentence.To] {
			if head >= 0 {
				a, b := &links[i], &links[head-sentence.From]
				*a, *b = min(*a, *b+1), min(*b, *a+1)
			}
		}
	}
	return links
}
