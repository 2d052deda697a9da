package focus

import (
	"tenor/services/relevance/story"
)

// presence is how an entity is spread over a story's paragraphs, or its sentences.
type presence struct {
	// units counts those that mention it; in alone of them, no other entity of its type appears.
	units, alone int
	// gap is the most units from one of its mentions to the next, and span from the first to the last.
	gap, span int
}

func (p presence) shared() int { return p.units - p.alone }

func byParagraph(m *story.Mention) int { return m.Paragraph }
func bySentence(m *story.Mention) int  { return m.Sentence }

// presences returns the presence of each entity of a cast, by rank.
func presences(cast *story.Cast, unit func(*story.Mention) int) []presence {
	all := make([]presence, len(cast.Entities))
	last := make([]int, len(cast.Entities)) // the last unit that each was seen in
	for from, to := 0, 0; from < len(cast.Mentions); from = to {
		at, entities := unit(cast.Mentions[from]), 0
		for ; to < len(cast.Mentions) && unit(cast.Mentions[to]) == at; to++ {
			rank := cast.Mentions[to].Entity.Rank
			p := &all[rank]
			if p.units > 0 && last[rank] == at {
				continue
			}
			if p.units > 0 {
				p.gap, p.span = max(p.gap, at-last[rank]), p.span+at-last[rank]
			}
			p.units++
			entities++
			last[rank] = at
		}
		if entities == 1 {
			all[cast.Mentions[from].Entity.Rank].alone++
		}
	}
	return all
}
