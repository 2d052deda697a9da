package story

import "tenor/shared/text"

// List is a run of mentions that act as one phrase, with their tickers and
// "and"s. Most lists hold one mention.
type List struct {
	text.Range
	// Order counts the lists before it in its cast, and Opens says that none is in its sentence.
	Order int
	Opens bool
	// Size is the number of entities in it, counting one again if it returns after another.
	Size int
	// Before and After are the cues of the words on either side, and Near those
	// of the few words before. Clause stands for either end of the sentence.
	Before, After, Near Cue
}

// Has reports whether an entity is in the list, which may be nil.
func (l *List) Has(e *Entity) bool {
	if l == nil {
		return false
	}
	i := Following(e.Mentions, l.From)
	return i < len(e.Mentions) && e.Mentions[i].List == l
}

func (s *Story) findLists(cast *Cast) {
	lists := make([]List, 0, len(cast.Mentions))
	for from := 0; from < len(cast.Mentions); {
		to := s.listEnd(cast.Mentions, from)
		members := cast.Mentions[from:to]
		first, last := members[0], members[len(members)-1]
		lists = append(lists, s.describeList(text.Range{From: first.From, To: s.pastAside(last)}))
		list := &lists[len(lists)-1]
		list.Order = len(lists) - 1
		list.Opens = from == 0 || cast.Mentions[from-1].Sentence != first.Sentence
		for i, m := range members {
			m.List = list
			if i == 0 || m.Entity != members[i-1].Entity {
				list.Size++
			}
		}
		from = to
	}
}

// listEnd returns the end of the list that starts at a mention. Two names with
// only a comma between them are no list: "After suing Apple, Qualcomm fell".
func (s *Story) listEnd(mentions []*Mention, from int) int {
	end, commas := from+1, 0
	for i := from + 1; i < len(mentions) && mentions[i].Sentence == mentions[from].Sentence; i++ {
		previous, next := mentions[i-1], mentions[i]
		gap := text.Range{From: s.pastAside(previous), To: next.From}
		if gap.Len() <= 0 && previous.Entity == next.Entity || next.Overlaps(previous.Range) { // "both companies" mentions two
			if end == i {
				end++
			}
			continue
		}
		cues := s.CuesIn(gap)
		switch {
		case gap.Len() < 1 || gap.Len() > 3 || s.Count(gap, Comma|And|Article) < gap.Len() || cues&(Comma|And) == 0:
			return end
		case cues&And != 0:
			end = i + 1
		default:
			if commas++; commas > 1 {
				end = i + 1
			}
		}
	}
	return end
}

// pastAside returns the token after a mention and any short bracket, such as "(NYSE: BA)", that holds or follows it.
func (s *Story) pastAside(m *Mention) int {
	const longest = 9
	end := s.Sentences[m.Sentence].To
	at := m.To
	for at < end && s.Words[at].Cue&Code != 0 {
		at++
	}
	if at == end || s.Words[at].Cue&(Opening|Closing) == 0 {
		return at
	}
	for i := at; i < min(end, at+longest); i++ {
		if s.Words[i].Cue&Closing != 0 {
			return i + 1
		}
	}
	return at
}

func (s *Story) describeList(r text.Range) List {
	const near = 4
	sentence := s.SentenceOf(r.From)
	list := List{Range: r, Before: Clause, After: Clause}
	before := r.From - 1
	if before >= sentence.From && s.Words[before].Cue&Article != 0 {
		before--
	}
	if before > sentence.From && s.Words[before].Cue&Of != 0 && s.Words[before-1].Cue&Stock != 0 {
		before -= 2 // "shares of Boeing" stands where "Boeing" would
	}
	if before >= sentence.From {
		list.Before = s.Words[before].Cue
	}
	if r.To < sentence.To {
		list.After = s.Words[r.To].Cue
	}
	list.Near = s.CuesIn(text.Range{From: max(sentence.From, r.From-near), To: r.From})
	return list
}
