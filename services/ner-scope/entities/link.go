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
		if held && (isNamed && holder.Company == named.Company || resembles(holder.Company, sp.words)) {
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

// lookUp returns the likeliest company of a name, which it tries with and then without its legal form.
func (s *story) lookUp(words []text.Token) (companies.Candidate, bool) {
	tried := 0
	for _, form := range [...][]text.Token{words, companies.WithoutLegalForm(words), companies.Core(words)} {
		if len(form) == tried {
			continue
		}
		tried = len(form)
		s.candidates = s.dir.Named(s.candidates[:0], form)
		if best, found := s.likeliest(s.candidates); found {
			best.Ambiguous = best.Ambiguous && len(form) == len(words)
			return best, true
		}
	}
	return companies.Candidate{}, false
}

// holder returns the company that had a ticker on the story's day, or failing that on another.
func (s *story) holder(sym *symbol) (companies.Candidate, bool) {
	s.candidates = s.dir.Holders(s.candidates[:0], sym.ticker)
	return s.likeliest(s.candidates)
}

func (s *story) likeliest(candidates []companies.Candidate) (best companies.Candidate, found bool) {
	top := 0
	for _, c := range candidates {
		if rank := s.rank(c); rank > top {
			best, top = c, rank
		}
	}
	return best, top > 0
}

// rank orders a spelling's candidates. A brand counts only while the company owns it.
func (s *story) rank(c companies.Candidate) int {
	holds := c.Holds(s.day)
	if c.Kind == companies.Unit && !holds {
		return 0
	}
	rank := 1 + 2*int(c.Prominence)
	if c.Kind != companies.Short {
		rank++
	}
	if holds {
		rank += 8
	}
	if c.Own {
		rank += 16
	}
	return rank
}

func resembles(c companies.Company, words []text.Token) bool {
	for name := range c.Names() {
		if companies.Resembles(companies.Tokens(name.Text), words) {
			return true
		}
	}
	return false
}
