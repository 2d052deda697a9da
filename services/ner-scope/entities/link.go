package entities

import (
	"cmp"
	"strings"

	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

// link gives a spelling the identity that it has by itself, before the story's other names are heard.
func (s *story) link(sp *spelling) {
	kind := sp.elected()
	named, isNamed := s.lookUp(sp.words)
	if isNamed = isNamed && s.believes(sp, kind, named); isNamed {
		sp.become(named, s.day, likely)
		if named.Own || isFormal(sp.words) || named.Prominence == companies.Major && (!named.Ambiguous || companies.WordKey(sp.Name) == companies.KeyOf(sp.words)) {
			sp.trust = firm
		} else if len(sp.words) == 1 || named.Ambiguous {
			sp.needsCue = named.Ambiguous && (named.Kind == companies.Short || !sp.major) || !sp.major && s.looksPlain(sp.words)
		}
	} else {
		sp.Identity = s.unlisted(sp, kind)
	}
	for _, sym := range sp.symbols {
		s.settle(sp, sym)
	}
}

func (s *story) lookUp(words []text.Token) (companies.Candidate, bool) {
	s.candidates = s.dir.Lookup(s.candidates[:0], words)
	return companies.Likeliest(s.candidates, s.day)
}

// believes reports whether a spelling, of the type that the tagger gave it, is the directory's company.
func (s *story) believes(sp *spelling, kind message.Type, c companies.Candidate) bool {
	formal, major := isFormal(sp.words), c.Prominence == companies.Major
	switch {
	case kind != message.Company && kind != message.Organization && kind != message.Person && kind != message.Asset:
		return formal // a drug may be named as its maker is
	case c.Own && !c.Ambiguous:
		return true
	case !major && !c.Own && c.TakenLater(sp.words, s.day):
		return false
	case !major && c.Kind == companies.Short && len(companies.Core(sp.words)) < len(sp.words):
		// "Arcadia Group" is not short for "Arcadia Biosciences".
		return companies.NameID(companies.Tokens(c.Identity(s.day).Name)) == companies.NameID(sp.words)
	case formal:
		return true
	case c.Ambiguous:
		return kind == message.Company && (major || c.Own || len(sp.words) > 1 || s.dir.Senses(companies.KeyOf(sp.words)) == 0 && c.Prominence == companies.Listed)
	}
	return kind == message.Company || kind == message.Organization || major && !indexMakers[companies.KeyOf(sp.words)]
}

// settle lets a ticker decide who the name before it is.
func (s *story) settle(sp *spelling, sym *symbol) {
	holder, held := s.holder(sym.ticker)
	if sp.trust == settled {
		sym.owned = sym.marked && s.word(sym.opens)[0] != '$' || held && holder.Company == sp.company
		return
	}
	var few [4]companies.Candidate
	for _, namesake := range s.dir.Lookup(few[:0], sp.words) {
		for _, h := range s.candidates {
			if h.Company == namesake.Company && namesake.Rank(s.day) > 0 {
				sym.owned = true
				sp.become(h, s.day, settled)
				if sp.Ticker == "" && sym.marked {
					sp.Ticker = sym.ticker
				}
				return
			}
		}
	}
	current := held && holder.Holds(s.day)
	switch {
	case held && sp.trust < firm && holder.Resembles(sp.words) && (sym.marked || sp.Type == message.Company && !isAcronym(sym.ticker, sp.words)):
		sp.become(holder, s.day, settled)
		if !current {
			sp.Ticker = sym.ticker
		}
	case !sym.marked || s.word(sym.opens)[0] == '$' || sp.Type == message.Asset && !isFormal(sp.words) && !held || !sym.isShare():
		return
	case held && holder.SurelyHolds(s.day) && !isFormal(sp.words) && sp.trust < firm:
		sp.become(holder, s.day, settled) // a brand, followed by its owner's ticker
	case sp.trust == firm || sp.trust == likely && (sym.abroad || len(sp.words) > 1):
		if current && holder.Prominence == companies.Major {
			return
		}
		sp.trust, sp.Ticker = settled, cmp.Or(sp.Ticker, sym.ticker)
	default:
		sp.Identity, sp.company, sp.trust = s.unlisted(sp, message.Company), companies.Company{}, settled
		sp.Ticker = sym.ticker
	}
	sym.owned = true
}

// isAcronym reports whether a word is a name's initials, with or without those of its legal form.
func isAcronym(word string, name []text.Token) bool {
	key := companies.WordKey(word)
	return key == companies.Initials(name) || key == companies.Initials(companies.WithoutLegalForm(name))
}

// unlisted returns the identity of something that the directory does not know.
func (s *story) unlisted(sp *spelling, kind message.Type) message.Identity {
	if isFormal(sp.words) && (kind == message.Organization || kind == message.Person) {
		kind = message.Company
	}
	if kind != message.Company {
		return message.Identity{ID: string(kind) + ":" + companies.Slug(sp.words), Type: kind, Name: s.wordsOf(sp.Range)}
	}
	usual := text.Range{From: sp.From, To: sp.From + len(companies.WithoutLegalForm(sp.words))}
	if usual.Len() == 1 && len(sp.words[0].Text) == 1 { // "X Corp"
		usual = sp.Range
	}
	return message.Identity{ID: companies.NameID(sp.words), Type: kind, Name: s.wordsOf(usual)}
}

// wordsOf returns some tokens on one line.
func (s *story) wordsOf(r text.Range) string {
	words := s.Span(r).Text
	if strings.ContainsAny(words, "\r\n\t") {
		return strings.Join(strings.Fields(words), " ")
	}
	return words
}
