package relevance

import (
	"slices"
	"time"

	"tenor/services/ner-scope/companies"
	"tenor/services/ner-scope/entities"
	"tenor/shared/message"
	"tenor/shared/text"
	"tenor/training/corpus"
)

// Labelled returns the example that has a row's labelled names and expressions.
// As in section IV-H of the paper, the other references to its entities are found automatically.
func Labelled(row *corpus.Story) (*Example, error) {
	doc := text.Split(row.Title, row.Text)
	var named []entities.Entity
	for _, e := range row.Entities {
		entity := entities.Entity{Type: e.Type, Name: e.Name, Ticker: e.Ticker}
		for _, name := range e.Mentions {
			if r := doc.Locate(name.Span); r.Len() > 0 {
				r.To = min(r.To, doc.SentenceOf(r.From).To)
				entity.Mentions = append(entity.Mentions, entities.Mention{Range: r, Kind: message.Name})
			}
		}
		if len(entity.Mentions) > 0 {
			slices.SortFunc(entity.Mentions, inReadingOrder)
			named = append(named, entity)
		}
	}
	identify(doc, named)
	entities.Corefer(companies.Bundled(), doc, named)

	m := message.Mentions{Story: row.Message()}
	for _, e := range named {
		found := message.Mentioned{Identity: e.Identity}
		for _, mention := range e.Mentions {
			found.Mentions = append(found.Mentions, message.Mention{Span: doc.Span(mention.Range), Kind: mention.Kind})
		}
		m.Entities = append(m.Entities, found)
	}
	for _, x := range row.Expressions {
		m.Expressions = append(m.Expressions, message.Expression{Span: x.Span, Sentiment: x.Sentiment})
	}
	return NewExample(row, m)
}

func inReadingOrder(a, b entities.Mention) int { return a.From - b.From }

// identify gives labelled entities what ner-scope would add to their names: an id, a sector and their tickers' mentions.
func identify(doc *text.Document, named []entities.Entity) {
	owners := make([]*entities.Entity, len(doc.Tokens))
	var names []entities.Name
	for i := range named {
		for _, m := range named[i].Mentions {
			if slices.ContainsFunc(owners[m.From:m.To], func(e *entities.Entity) bool { return e != nil }) {
				continue
			}
			names = append(names, entities.Name{Range: m.Range, Type: named[i].Type})
			for token := m.From; token < m.To; token++ {
				owners[token] = &named[i]
			}
		}
	}
	slices.SortFunc(names, func(a, b entities.Name) int { return a.From - b.From })
	for _, found := range entities.Resolve(companies.Bundled(), doc, time.Time{}, companies.Bundled().Scan(doc), names) {
		e := owners[found.Mentions[0].From]
		if e == nil || e.ID != "" {
			continue
		}
		e.ID, e.Sector = found.ID, found.Sector
		for _, m := range found.Mentions {
			if m.Kind == message.Ticker && owners[m.From] == nil && owners[m.To-1] == nil {
				e.Mentions = append(e.Mentions, m)
			}
		}
		slices.SortFunc(e.Mentions, inReadingOrder)
	}
}
