// Package entities turns a story's names into its entities: it groups them,
// links companies to the directory, and finds their other mentions.
//
// The tagger reads one sentence at a time. Here the whole story has its say: a
// ticker settles the name before it, a full name settles its short forms, and a
// name found once is found everywhere. Time is linear in the story's tokens.
package entities

import (
	"time"

	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

// Name is a run of tokens that the tagger takes for a name.
type Name struct {
	text.Range
	Type message.Type
}

// Entity is something that a story names, and its mentions in reading order.
type Entity struct {
	message.Identity
	Mentions []Mention
}

// Mention is a run of tokens, in one sentence, that refers to an entity.
type Mention struct {
	text.Range
	Kind message.Kind
}

// story is the work of resolving one document.
type story struct {
	page
	dir *companies.Directory
	day companies.Day

	taken      []bool // by token: it lies in a name or a ticker's notation
	headline   []bool // by sentence: its capitals say nothing
	symbols    []symbol
	names      []name
	spellings  []*spelling
	byKey      map[companies.Key]*spelling
	candidates []companies.Candidate // scratch
}

// Resolve returns a story's entities in order of first mention, given the directory's matches
// and the tagger's names in reading order. Their ids differ, and no two mentions overlap.
// If the time of publication is zero, names and tickers are the latest known.
func Resolve(dir *companies.Directory, doc *text.Document, published time.Time, matches []companies.Match, names []Name) []Entity {
	s := &story{
		page: page{doc}, dir: dir, day: companies.DayOf(published),
		taken: make([]bool, len(doc.Tokens)), headline: headlines(doc), byKey: map[companies.Key]*spelling{},
	}
	s.readSymbols()
	s.gatherNames(matches, names)
	for _, sp := range s.spellings {
		s.link(sp)
	}
	s.group()
	s.vet()
	s.findRepeats()
	return s.entities()
}
