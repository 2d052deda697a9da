package entities

import (
	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

// name is one place at which a spelling occurs.
type name struct {
	text.Range
	spelling *spelling
}

// gatherNames settles where the names are, from the tickers, the tagger and the directory.
func (s *story) gatherNames(matches []companies.Match, tagged []Name) {
	s.nameHolders(tagged)
	rest := matches
	for _, n := range tagged {
		n.To = min(n.To, s.SentenceOf(n.From).To)
		for len(rest) > 0 && rest[0].To <= n.From {
			rest = rest[1:]
		}
		parts := rest[:0]
		for len(parts) < len(rest) && rest[len(parts)].From < n.To {
			parts = rest[:len(parts)+1]
		}
		s.addTagged(n, parts)
	}
	for _, m := range matches {
		if s.free(m.Range) && s.isSure(m) {
			s.addName(m.Range, message.Company)
		}
	}
	s.attachSymbols()
}

// isSure reports whether a match that the tagger passed over is a company all the same.
func (s *story) isSure(m companies.Match) bool {
	if !s.standsAlone(m.Range) || s.isIndex(m.Range) || s.isPlainWord(m.Range) {
		return false
	}
	if s.beside(m.To-1, 1) == ":" && s.beside(m.From, -1) == ";" {
		return false // a writer's contact details: "...; Twitter: @name"
	}
	if m.Ambiguous {
		return s.isConfirmed(m)
	}
	words := s.In(m.Range)
	c, found := s.lookUp(words)
	return found && (c.Own && c.Kind != companies.Short || isFormal(words) || c.Prominence == companies.Major && c.Kind == companies.Name ||
		c.Prominence == companies.Listed && c.Kind == companies.Name && len(words) > 1 && !s.headline[s.Tokens[m.From].Sentence])
}

func (s *story) addName(r text.Range, vote message.Type) {
	s.take(r)
	sp := s.spellingOf(r)
	sp.vote(vote)
	s.names = append(s.names, name{r, sp})
}
