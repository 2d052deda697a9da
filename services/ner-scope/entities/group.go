package entities

import (
	"cmp"
	"slices"

	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

// longestName bounds the tokens of a name that is looked for again, and so the work at each token.
const longestName = 8

// joinShortForms gives "Coherus", "IBM" and "Musk" the meaning of the story's longer name for each.
func (s *story) joinShortForms() {
	fulls := map[companies.Key]*spelling{}
	offer := func(key companies.Key, sp *spelling) {
		if rival := fulls[key]; rival == nil || sp.known && !rival.known {
			fulls[key] = sp
		}
	}
	for _, sp := range s.spellings {
		switch {
		case len(sp.words) == 1:
		case sp.Type == message.Person:
			offer(companies.KeyOf(sp.words[len(sp.words)-1:]), sp)
		default:
			if core := companies.Core(sp.words); len(core) > 1 {
				offer(companies.Initials(core), sp)
			}
			offer(companies.Initials(sp.words), sp)
			for n := 1; n < min(len(sp.words), longestName) && sp.Type == message.Company; n++ {
				offer(companies.KeyOf(sp.words[:n]), sp)
			}
		}
	}
	for _, sp := range s.spellings {
		full := fulls[companies.KeyOf(sp.words)]
		if full != nil && len(full.words) > len(sp.words) && !sp.firm && (full.known || !sp.known || full.formal() || full.Type == message.Person) {
			sp.full = full
		}
	}
}

// findRepeats finds the story's names in the places where the tagger missed them.
func (s *story) findRepeats() {
	for _, sp := range s.spellings {
		if sp.Type != message.Company {
			continue
		}
		for _, short := range [...][]text.Token{companies.WithoutLegalForm(sp.words), companies.Core(sp.words), companies.Stem(sp.words)} {
			if key := companies.KeyOf(short); s.byKey[key] == nil {
				s.byKey[key] = sp
			}
		}
	}
	for i := 0; i < len(s.Tokens); i++ {
		if s.taken[i] || !isProper(s.Tokens[i].Text) {
			continue
		}
		if n := s.repeatAt(i); n.spelling != nil && s.standsAlone(n.Range) {
			s.take(n.Range)
			s.names = append(s.names, n)
		}
	}
}

func (s *story) repeatAt(from int) (longest name) {
	key := companies.KeyOf(nil)
	for i := from; i < min(s.SentenceOf(from).To, from+longestName) && !s.taken[i]; i++ {
		key = key.With(s.Tokens[i].Text)
		if sp := s.byKey[key]; sp != nil && isProper(s.Tokens[i].Text) {
			longest = name{text.Range{From: from, To: i + 1}, sp}
		}
	}
	return longest
}

// entities gathers the names and tickers by identity.
func (s *story) entities() []Entity {
	var found []Entity
	places := map[string]int{}
	add := func(who message.Identity, m Mention) {
		place, seen := places[who.ID]
		if !seen {
			place, places[who.ID] = len(found), len(found)
			found = append(found, Entity{Identity: who})
		}
		found[place].Ticker = cmp.Or(found[place].Ticker, who.Ticker)
		found[place].Mentions = append(found[place].Mentions, m)
	}
	owned := map[int]bool{}
	for i := range s.symbols {
		sym := &s.symbols[i]
		if sym.owner != nil {
			owned[sym.From] = true
			add(sym.owner.meaning().Identity, Mention{sym.Range, message.Ticker})
		} else if holder, held := s.holder(sym); held && sym.marked && holder.Holds(s.day) {
			add(holder.Identity(s.day), Mention{sym.Range, message.Ticker})
		}
	}
	for _, n := range s.names {
		covered := false
		for i := n.From; i < n.To; i++ {
			covered = covered || owned[i]
		}
		if !covered {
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
