package entities

import (
	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

// spelling is one way in which a story writes a name. Within a story, a spelling has one meaning.
type spelling struct {
	text.Range // where it first occurs
	words      []text.Token
	votes      []vote
	symbols    []*symbol

	message.Identity
	// firm says that its identity does not yield to that of a longer name in the story.
	firm bool
	// known says that a ticker or the directory vouches for it.
	known bool
	full  *spelling // what it is short for
}

type vote struct {
	message.Type
	count int
}

func (s *story) spellingOf(r text.Range) *spelling {
	words := companies.WithoutArticle(s.In(r))
	key := companies.KeyOf(words)
	if s.byKey[key] == nil {
		s.byKey[key] = &spelling{Range: text.Range{From: r.To - len(words), To: r.To}, words: words}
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

func (sp *spelling) formal() bool { return len(companies.WithoutLegalForm(sp.words)) < len(sp.words) }
