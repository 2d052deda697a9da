package entities

import (
	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

// link gives a spelling the identity that it has by itself, before the story's other names are heard.
func (s *story) link(sp *spelling) {
	named, isNamed := s.lookUp(sp.words)
	for _, sym := range sp.symbols {
		holder, held := s.holder(sym)
		if held && (isNamed && holder.Company == named.Company || holder.Resembles(sp.words)) {
			sym.owner = sp
			if !sp.known {
				sp.Identity, sp.known, sp.firm = holder.Identity(s.day), true, true
			}
		}
	}
	if sp.known {
		return
	}
	kind := sp.elected()
	if isNamed && (kind == message.Company || !named.Ambiguous && (named.Prominence == companies.Major || named.Own || sp.formal()) || kind == message.Organization && !named.Ambiguous) {
		sp.Identity, sp.known = named.Identity(s.day), true
		sp.firm = named.Own || named.Prominence == companies.Major && (!named.Ambiguous || companies.KeyOf(companies.Tokens(sp.Name)) == companies.KeyOf(sp.words))
	} else {
		sp.Identity = s.unlisted(sp, kind)
	}
	for _, sym := range sp.symbols {
		if sym.marked && sym.ticker[0] != '.' && s.word(sym.opens)[0] != '$' {
			sym.owner = sp
			if !sp.known {
				sp.Identity, sp.known, sp.firm = s.unlisted(sp, message.Company), true, true
				sp.Ticker = sym.ticker
			}
		}
	}
}

// unlisted returns the identity of something that the directory does not know.
func (s *story) unlisted(sp *spelling, kind message.Type) message.Identity {
	if sp.formal() && (kind == message.Organization || kind == message.Person) {
		kind = message.Company
	}
	if kind != message.Company {
		return message.Identity{ID: string(kind) + ":" + companies.Slug(sp.words), Type: kind, Name: s.Span(sp.Range).Text}
	}
	usual := text.Range{From: sp.From, To: sp.From + len(companies.WithoutLegalForm(sp.words))}
	return message.Identity{ID: companies.NameID(sp.words), Type: kind, Name: s.Span(usual).Text}
}

func (s *story) lookUp(words []text.Token) (companies.Candidate, bool) {
	s.candidates = s.dir.Lookup(s.candidates[:0], words)
	return companies.Likeliest(s.candidates, s.day)
}

// holder returns the company that had a ticker on the story's day, or failing that on another.
func (s *story) holder(sym *symbol) (companies.Candidate, bool) {
	s.candidates = s.dir.Holders(s.candidates[:0], sym.ticker)
	return companies.Likeliest(s.candidates, s.day)
}
