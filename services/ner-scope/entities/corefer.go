package entities

import (
	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

var companyNouns = text.Words("company firm group bank retailer automaker carmaker planemaker chipmaker drugmaker airline insurer lender stock")

// Corefer adds to some entities the nouns and pronouns that refer to them.
func Corefer(_ *companies.Directory, doc *text.Document, found []Entity) {
	owners := make([]int32, len(doc.Tokens)) // counting from 1
	for n, e := range found {
		for _, m := range e.Mentions {
			for i := m.From; i < m.To; i++ {
				owners[i] = int32(n + 1)
			}
		}
	}
	var topic *Entity
	for _, sentence := range doc.Sentences {
		named := false
		for i := sentence.From; i < sentence.To; i++ {
			switch word := doc.Tokens[i].Text; {
			case owners[i] != 0:
				if e := &found[owners[i]-1]; e.Type == message.Company && !named {
					topic, named = e, true
				}
			case topic == nil:
			case word == "its" || word == "Its" || word == "It":
				topic.Mentions = append(topic.Mentions, Mention{one(i), message.Pronoun})
			case (word == "the" || word == "The") && i+1 < sentence.To && owners[i+1] == 0 && companyNouns[doc.Tokens[i+1].Text]:
				topic.Mentions = append(topic.Mentions, Mention{text.Range{From: i, To: i + 2}, message.Nominal})
			}
		}
	}
	for _, e := range found {
		sortMentions(e.Mentions)
	}
}
