package entities

import (
	"tenor/services/ner-scope/companies"
	"tenor/shared/text"
)

var (
	// indexMakers are companies whose names, after "the", mean their index or exchange.
	indexMakers = companies.NewWordSet("dow dowjones nasdaq s&p msci nikkei russell cboe")
	indexWords  = companies.NewWordSet("500 400 600 100 225 2000 composite industrial industrials index futures average")
	// capitalWords are written in capitals for their own sake.
	capitalWords = companies.NewWordSet("all it ai ceo cfo ipo eps etf etfs gdp us usa uk eu tv pc ev now on are for new one big low key")
)

// isIndex reports whether a company's name here means an index, as in "the Dow" and "S&P 500".
func (s *story) isIndex(r text.Range) bool {
	if !indexMakers[companies.KeyOf(s.In(r))] {
		return false
	}
	after := s.beside(r.To-1, 1)
	return indexWords.Has(after) || lower(s.beside(r.From, -1)) == "the" && after != "(" && !sourceNouns[after]
}

// isPlainWord reports whether what is spelt as a company is here just a word: "ALL", "a visa", "Price Target".
func (s *story) isPlainWord(r text.Range) bool {
	word := s.word(r.From)
	key := companies.WordKey(word)
	switch {
	case r.Len() > 1:
		return false
	case s.beside(r.From, 1) == "(":
		return false
	case capitalWords[key]:
		return true
	case s.dir.Senses(key)&companies.PlainWord == 0:
		return false
	case !companies.IsCapitalised(word):
		return companies.IsCapitalised(s.word(s.SentenceOf(r.From).From))
	}
	return s.headline[s.Tokens[r.From].Sentence] && nounCues.Has(s.beside(r.From, -1))
}

// nounCues come before a common noun in a headline, and not before a name.
var nounCues = companies.NewWordSet("price a an the its their his her sales profit revenue inflation growth")
