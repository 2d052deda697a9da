package entities

import (
	"cmp"
	"slices"

	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
)

// entities gathers the names and tickers by identity.
func (s *story) entities() []Entity {
	var found []Entity
	places := make(map[string]int, len(s.spellings))
	add := func(who message.Identity, m Mention) {
		place, seen := places[who.ID]
		if !seen {
			place, places[who.ID] = len(found), len(found)
			found = append(found, Entity{Identity: who})
		}
		found[place].Ticker = cmp.Or(found[place].Ticker, who.Ticker)
		found[place].Mentions = append(found[place].Mentions, m)
	}
	clear(s.taken)
	for _, sym := range s.symbols {
		if !s.free(sym.Range) {
			continue
		}
		if sym.owned {
			s.take(sym.Range)
			add(sym.follows.meaning().Identity, Mention{sym.Range, message.Ticker})
		} else if holder, held := s.holder(sym.ticker); held && sym.marked && (holder.Holds(s.day) || holder.Prominence == companies.Major && holder.From <= s.day) {
			s.take(sym.Range)
			add(holder.Identity(s.day), Mention{sym.Range, message.Ticker})
		}
	}
	for _, n := range s.names {
		if s.free(n.Range) && !n.spelling.meaning().dropped {
			add(n.spelling.meaning().Identity, Mention{n.Range, message.Name})
		}
	}
	for _, e := range found {
		sortMentions(e.Mentions)
	}
	slices.SortFunc(found, func(a, b Entity) int { return cmp.Compare(a.Mentions[0].From, b.Mentions[0].From) })
	return found
}

func sortMentions(mentions []Mention) {
	slices.SortFunc(mentions, func(a, b Mention) int { return cmp.Compare(a.From, b.From) })
}
