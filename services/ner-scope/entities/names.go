package entities

import (
	"slices"

	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

// name is one place at which a spelling occurs.
type name struct {
	text.Range
	spelling *spelling
}

// gatherNames settles where the names are, from the tagger's, the directory's and the tickers.
func (s *story) gatherNames(tagged []Name) {
	matches := s.dir.Scan(s.Document)
	rest := matches
	for _, n := range tagged {
		for len(rest) > 0 && rest[0].To <= n.From {
			rest = rest[1:]
		}
		if len(rest) > 0 && !rest[0].Ambiguous && rest[0].From <= n.From && n.To <= rest[0].To && rest[0].Len() > n.Len() {
			n = Name{rest[0].Range, message.Company}
		}
		if n.Range = s.trim(n.Range); n.Len() > 0 {
			s.addName(n.Range, n.Type)
		}
	}
	for _, m := range matches {
		if s.free(m.Range) && s.isSure(m) {
			s.addName(m.Range, message.Company)
		}
	}
	s.attachSymbols()
}

// trim cuts a name short of a ticker's notation or an earlier name.
func (s *story) trim(r text.Range) text.Range {
	if cut := slices.Index(s.taken[r.From:r.To], true); cut >= 0 {
		r.To = r.From + cut
	}
	for r.Len() > 0 && (s.word(r.To-1) == "(" || s.word(r.To-1) == ",") {
		r.To--
	}
	if !slices.ContainsFunc(s.In(r), func(t text.Token) bool { return isWord(t.Text) }) {
		return text.Range{}
	}
	return r
}

// isSure reports whether a match that the tagger passed over is a company all the same.
func (s *story) isSure(m companies.Match) bool {
	formal := len(companies.WithoutLegalForm(s.In(m.Range))) < m.Len()
	return !m.Ambiguous && (formal || m.Prominence == companies.Major) && s.standsAlone(m.Range)
}

// attachSymbols gives each ticker to the name that it follows.
func (s *story) attachSymbols() {
	if len(s.symbols) == 0 {
		return
	}
	ends := make(map[int]*spelling, len(s.names))
	for _, n := range s.names {
		ends[n.To] = n.spelling
	}
	for i := range s.symbols {
		sym := &s.symbols[i]
		end := sym.opens
		if before := s.beside(end, -1); companies.IsPossessive(before) || before == "'" || before == "’" {
			if ends[end] == nil {
				end--
			}
		}
		if sp := ends[end]; sp != nil && s.beside(end, -1) != "" {
			sp.symbols = append(sp.symbols, sym)
		}
	}
}

func (s *story) addName(r text.Range, vote message.Type) {
	s.take(r)
	sp := s.spellingOf(r)
	sp.vote(vote)
	s.names = append(s.names, name{r, sp})
}
