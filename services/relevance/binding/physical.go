package binding

import (
	"tenor/services/relevance/story"
	"tenor/shared/message"
)

// Physical proximity (section IV-C). A mention starts its entity's range, which
// runs to the next mention or the paragraph's end. The variations differ only
// on paragraphs that mention no entity of the type.

// MinorTopicProximity takes a paragraph with no mention to be irrelevant.
func MinorTopicProximity(_ *story.Story, p Pair, _ message.Focus) bool {
	relevant, _ := inRange(p)
	return relevant
}

// MainTopicProximity takes a paragraph with no mention to be relevant.
func MainTopicProximity(_ *story.Story, p Pair, _ message.Focus) bool {
	relevant, claimed := inRange(p)
	return relevant || !claimed
}

// FewTopicsProximity takes a paragraph with no mention to be relevant unless
// the mention before it or the one after is of another entity.
func FewTopicsProximity(_ *story.Story, p Pair, _ message.Focus) bool {
	if relevant, claimed := inRange(p); claimed {
		return relevant
	}
	before, after := neighbours(p.Entity.Cast.Mentions, p.Expression.From)
	return (before == nil || before.List.Has(p.Entity)) && (after == nil || after.List.Has(p.Entity))
}

// CombinedProximity uses the variation that suits the entity's focus. With focus
// withheld it uses the one that does best on the paper's whole corpus (Table I).
func CombinedProximity(s *story.Story, p Pair, focus message.Focus) bool {
	switch focus {
	case message.Main:
		return MainTopicProximity(s, p, focus)
	case message.Minor:
		return MinorTopicProximity(s, p, focus)
	}
	return FewTopicsProximity(s, p, focus)
}

// inRange reports whether the expression touches the entity's range, and whether it touches anyone's.
//
// The paper says that a paragraph's first range reaches back to the start of
// its sentence, but in Figure 2 it has that range catch expression 9, a sentence
// earlier, "to the beginning of the paragraph". Its results for all three
// variations need the paragraph, so that is followed. The members of a list
// share a range, as section III says that interacting entities do.
func inRange(p Pair) (relevant, claimed bool) {
	x := p.Expression
	before, after := neighbours(p.Entity.Cast.Mentions, x.From)
	for _, m := range [...]*story.Mention{before, after} {
		if m != nil && m.Paragraph == x.Paragraph {
			return m.List.Has(p.Entity) || p.Entity.In(x.Range), true
		}
	}
	return false, false
}

// neighbours returns the last mention to start before a token and the first to start at or after it. Either may be nil.
func neighbours(mentions []*story.Mention, token int) (before, after *story.Mention) {
	i := story.Following(mentions, token)
	if i > 0 {
		before = mentions[i-1]
	}
	if i < len(mentions) {
		after = mentions[i]
	}
	return before, after
}
