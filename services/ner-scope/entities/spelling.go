package entities

import (
	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

// spelling is one way in which a story writes a name. Within a story, a spelling has one meaning.
type spelling struct {
	text.Range // where it first occurs
	key        companies.Key
	words      []text.Token
	votes      []vote
	symbols    []*symbol

	message.Identity
	trust   trust
	company companies.Company // if the directory has it
	major   bool
	// full is what it is short for, or a unit of.
	full     *spelling
	isTicker bool

	// inProse and actsAsCompany are the story's evidence for a company that nothing else vouches for.
	inProse, actsAsCompany bool
	// needsCue marks a link that holds only if it acts as a company somewhere, as "Rocket" and "LTC" seldom do.
	needsCue bool
	dropped  bool
}

// trust is how well a spelling's identity is founded.
type trust uint8

const (
	unknown trust = iota // on the tagger alone
	likely               // on the directory, unless the story has a longer name for it
	firm                 // on the directory, whatever other names there are
	settled              // on a ticker in the story
)

type vote struct {
	message.Type
	count int
}

func (s *story) spellingOf(r text.Range) *spelling {
	words := companies.WithoutArticle(s.In(r))
	key := companies.KeyOf(words)
	if s.byKey[key] == nil {
		s.byKey[key] = &spelling{From: r.To - len(words), To: r.To, key: key, words: words}
		s.spellings = append(s.spellings, s.byKey[key])
	}
	return s.byKey[key]
}

func (sp *spelling) vote(t message.Type) {
	for i := range sp.votes {
		if sp.votes[i].Type == t {
			sp.votes[i].count++
			return
		}
	}
	sp.votes = append(sp.votes, vote{t, 1})
}

// elected returns the type that the tagger gave it most often.
func (sp *spelling) elected() message.Type {
	var best vote
	for _, v := range sp.votes {
		if v.count > best.count {
			best = v
		}
	}
	return best.Type
}

// meaning returns the spelling whose identity this one has.
func (sp *spelling) meaning() *spelling {
	for sp.full != nil {
		sp = sp.full
	}
	return sp
}

// join makes a spelling mean what another does, unless that one already means this.
func (sp *spelling) join(full *spelling) {
	if full = full.meaning(); full != sp {
		sp.full = full
	}
}

func (sp *spelling) become(c companies.Candidate, day companies.Day, t trust) {
	sp.Identity, sp.company, sp.major, sp.trust = c.Identity(day), c.Company, c.Prominence == companies.Major, t
}

// weight orders the longer names that a short one could stand for: the better founded, and then the more frequent.
func (sp *spelling) weight() int {
	weight := int(sp.trust) << 20
	for _, v := range sp.votes {
		weight += v.count
	}
	return weight
}

func isFormal(name []text.Token) bool {
	return len(name) > 1 && companies.IsLegalForm(name[len(name)-1].Text)
}
