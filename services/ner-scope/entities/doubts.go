package entities

import (
	"slices"
	"strings"
	"unicode"

	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

// vet drops or retypes the companies that rest on the tagger alone and look like something else.
func (s *story) vet() {
	for i, n := range s.names {
		who := n.spelling.meaning()
		if who.trust < firm && who.Type == message.Company {
			who.inProse = who.inProse || !s.headline[s.Tokens[n.From].Sentence]
			who.actsAsCompany = who.actsAsCompany || s.actsAsCompany(n.Range) || s.isListedWithCompany(i)
		}
	}
	for _, sp := range s.spellings {
		if sp.full == nil && sp.trust == likely && sp.needsCue && !sp.actsAsCompany && (s.hasProse() || s.dir.Senses(sp.key) != 0) {
			sp.Identity, sp.trust = s.unlisted(sp, message.Company), unknown
		}
		if sp.Type == message.Organization && s.dir.Senses(sp.key)&companies.Term != 0 {
			sp.dropped = s.hasProse()
		}
		if sp.full != nil || sp.trust != unknown || sp.Type != message.Company || isFormal(sp.words) {
			continue
		}
		switch {
		case s.isOtherThing(sp):
			// In a headline, such as "China falls", a place or a term is most often a market.
			sp.Identity, sp.dropped = s.unlisted(sp, message.Asset), s.hasProse()
		case !s.hasProse():
			// A headline alone gives no evidence to weigh against the tagger.
		case !sp.inProse && !saysItsBusiness(sp.words):
			sp.dropped = true
		case sp.actsAsCompany || saysItsBusiness(sp.words):
		case s.looksPersonal(sp.words):
			sp.Identity = s.unlisted(sp, message.Person)
		default:
			sp.dropped = s.looksPlain(sp.words)
		}
	}
}

// hasProse reports whether the story is more than a headline or a post.
func (s *story) hasProse() bool {
	const fewest = 3
	return len(s.Sentences) > fewest
}

// isOtherThing reports whether a name is a place, a figure, or a known product or term, as "MacBook Air" is.
func (s *story) isOtherThing(sp *spelling) bool {
	first := sp.words[0].Text
	if s.dir.Senses(sp.key)&companies.Term != 0 {
		return true
	}
	if companies.IsDescriptor(sp.words[len(sp.words)-1].Text) {
		return false
	}
	senses := s.dir.Senses(companies.WordKey(first)) | s.dir.Senses(companies.WordKey(strings.TrimSuffix(first, "s")))&companies.Term
	return senses&(companies.Term|companies.Place|companies.PlainWord) == companies.Term ||
		!slices.ContainsFunc(sp.words, func(t text.Token) bool { return strings.ContainsFunc(t.Text, unicode.IsLetter) })
}

var businesses = companies.NewWordSet(`ventures venture bank asset equity fund funds studios games labs robotics analytics advisers advisory
	consulting consultants wealth air auto steel oil gas electric mobile news press pictures records`)

func saysItsBusiness(name []text.Token) bool {
	last := name[len(name)-1].Text
	return len(name) > 1 && len(name) <= 5 && (companies.IsDescriptor(last) || businesses.Has(last))
}

func (s *story) looksPersonal(name []text.Token) bool {
	first := s.dir.Senses(companies.WordKey(name[0].Text))
	return 2 <= len(name) && len(name) <= 3 && first&companies.FirstName != 0 && first&companies.PlainWord == 0 && isProper(name[1].Text)
}

// looksPlain reports whether a name is an acronym or only common words.
func (s *story) looksPlain(name []text.Token) bool {
	if len(name) == 1 && companies.InCapitals(name) && companies.IsCapitalised(name[0].Text) {
		return true
	}
	return !slices.ContainsFunc(name, func(t text.Token) bool {
		return isWord(t.Text) && !isDigit(t.Text[0]) && s.dir.Senses(companies.WordKey(t.Text)) == 0
	})
}

var (
	companyLeads = text.Words(`at startup startups firm company maker rival rivals competitor competitors retailer operator provider giant
		unit subsidiary parent brokerage lender bank fund investor acquired acquire acquiring bought buy founded joined owns owner`)
	companyDeeds = text.Words(`said says announced announces reported raised raises launched launches acquired agreed declined plans expects
		filed analyst analysts strategist economist shares stock CEO founder spokesman spokeswoman spokesperson employees customers`)
)

// isListedWithCompany reports whether a name stands next to a known company's in a list.
func (s *story) isListedWithCompany(i int) bool {
	for _, first := range [...]int{i - 1, i} {
		if first < 0 || first+1 == len(s.names) {
			continue
		}
		a, b := s.names[first], s.names[first+1]
		mark := s.word(a.To)
		listed := b.From == a.To+1 && (mark == "," || mark == "and") || b.From == a.To+2 && mark == "," && s.word(a.To+1) == "and"
		if listed && max(a.spelling.meaning().trust, b.spelling.meaning().trust) >= firm {
			return true
		}
	}
	return false
}

// actsAsCompany reports whether the words around a name are such as surround a company's.
func (s *story) actsAsCompany(r text.Range) bool {
	before, after := s.beside(r.From, -1), s.beside(r.To-1, 1)
	if after == "," {
		next := s.beside(r.To-1, 2)
		return companyLeads[before] || next == "which" || next == "whose" || next == "based"
	}
	speaks := after == "said" || after == "says"
	return companyLeads[before] || before == "of" && offices[lower(s.beside(r.From, -2))] ||
		(companyDeeds[after] || posts.Has(after) || isApostrophe(after)) && (!speaks && !isApostrophe(after) || !s.looksPersonal(s.In(r)))
}
