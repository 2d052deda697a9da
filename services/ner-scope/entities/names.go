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

// gatherNames settles where the names are, from the tickers, the tagger and the directory.
func (s *story) gatherNames(tagged []Name) {
	matches := s.dir.Scan(s.Document)
	s.nameHolders(tagged)
	rest := matches
	for _, n := range tagged {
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

// addTagged adds one of the tagger's names, mended by the directory's matches that overlap it.
func (s *story) addTagged(n Name, matches []companies.Match) {
	if s.isList(n, matches) {
		for _, m := range matches {
			s.addName(m.Range, message.Company)
		}
		return
	}
	if len(matches) == 1 && s.free(matches[0].Range) && s.completes(matches[0], n) {
		n = Name{matches[0].Range, message.Company}
	}
	if n.Range = s.trim(n.Range); n.Len() == 0 {
		return
	}
	if n.Type == message.Company || n.Type == message.Organization {
		if end := companies.LegalFormEnd(s.Tokens[:s.SentenceOf(n.From).To], n.To); s.free(text.Range{From: n.To, To: end}) {
			n.To = end
		}
		if s.isIndex(n.Range) {
			n.Type = message.Asset
		} else if s.isPlainWord(n.Range) {
			return
		}
	}
	s.addName(n.Range, n.Type)
}

// completes reports whether a match is the whole of a name of which the tagger found a part.
func (s *story) completes(m companies.Match, n Name) bool {
	return m.From <= n.From && n.To <= m.To && m.Len() > n.Len() && (!m.Ambiguous || n.Type == message.Company && m.Prominence == companies.Major) &&
		!companies.IsPossessive(s.word(n.To))
}

// isList reports whether the tagger took several well-known companies for one, as in "Boeing and Airbus".
func (s *story) isList(n Name, matches []companies.Match) bool {
	if len(matches) < 2 || matches[0].From != n.From || matches[len(matches)-1].To != n.To || !s.free(n.Range) {
		return false
	}
	for i, m := range matches {
		if m.Prominence != companies.Major || i > 0 && (m.From != matches[i-1].To+1 || !listMarks[lower(s.word(m.From-1))]) {
			return false
		}
	}
	return true
}

var listMarks = text.Words(", and / - vs. vs or")

// trim cuts a name short of a ticker's notation or an earlier name, and of marks that cannot end it.
func (s *story) trim(r text.Range) text.Range {
	for r.Len() > 0 && (s.taken[r.From] || !isWord(s.word(r.From)) && len(s.word(r.From)) == 1) {
		r.From++
	}
	if cut := slices.Index(s.taken[r.From:r.To], true); cut >= 0 {
		r.To = r.From + cut
	}
	for r.Len() > 0 && (s.word(r.To-1) == "(" || listMarks[s.word(r.To-1)]) {
		r.To--
	}
	if companies.KeyOf(s.In(r)) == companies.KeyOf(nil) {
		return text.Range{}
	}
	return r
}

// isSure reports whether a match that the tagger passed over is a company all the same.
func (s *story) isSure(m companies.Match) bool {
	if m.Ambiguous || !s.standsAlone(m.Range) || s.isIndex(m.Range) {
		return false
	}
	words := s.In(m.Range)
	c, found := s.lookUp(words)
	return found && (c.Own && c.Kind != companies.Short || isFormal(words) || c.Prominence == companies.Major && c.Kind == companies.Name)
}

func (s *story) addName(r text.Range, vote message.Type) {
	s.take(r)
	sp := s.spellingOf(r)
	sp.vote(vote)
	s.names = append(s.names, name{r, sp})
}
