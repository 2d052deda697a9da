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
	case capitalWords[key], s.isNamesake(r.From, key):
		return true
	case s.dir.Senses(key)&companies.PlainWord == 0:
		return false
	case !companies.IsCapitalised(word):
		return companies.IsCapitalised(s.word(s.SentenceOf(r.From).From))
	}
	return s.headline[s.Tokens[r.From].Sentence] && nounCues.Has(s.beside(r.From, -1))
}

// namesakes are the words that follow a famous company's name when it means something else.
var namesakes = map[companies.Key]companies.WordSet{
	companies.WordKey("amazon"): companies.NewWordSet("rainforest forest jungle river basin deforestation tribe tribes"),
	companies.WordKey("apple"):  companies.NewWordSet("harvest crop crops growers orchard orchards pie juice cider trees"),
	companies.WordKey("delta"):  companies.NewWordSet("variant strain wave region"),
	companies.WordKey("gap"):    companies.NewWordSet("between widens narrows"),
	companies.WordKey("oracle"): companies.NewWordSet("of"),
	companies.WordKey("shell"):  companies.NewWordSet("company companies firms"),
	companies.WordKey("target"): companies.NewWordSet("price date range rate audience"),
	companies.WordKey("visa"):   companies.NewWordSet("rules applicants applications holders waiver ban curbs restrictions requirements"),
}

// isNamesake reports whether the words around a company's name make it a person's or a thing's: "Harrison Ford", "Delta variant".
func (s *story) isNamesake(i int, key companies.Key) bool {
	if others := namesakes[key]; others != nil && others.Has(s.beside(i, 1)) {
		return true
	}
	before := s.beside(i, -1)
	if !isProper(before) || s.headline[s.Tokens[i].Sentence] {
		return false
	}
	senses := s.dir.Senses(companies.WordKey(before))
	return senses&companies.FirstName != 0 && senses&(companies.PlainWord|companies.Term) == 0 && s.dir.Senses(key)&(companies.Surname|companies.FirstName) != 0
}

// companyNews follows a company's name, and seldom the plain word that is spelt like it.
var companyNews = companies.NewWordSet(`shares stock ceo cfo earnings said says announces announced reports reported posts posted
	beats misses cuts raises lifts slashes warns recalls buys acquires hires sues`)

// isConfirmed reports whether a famous company's name, which is also a word, is followed as only the company's would be.
func (s *story) isConfirmed(m companies.Match) bool {
	if m.Prominence != companies.Major || indexMakers[companies.KeyOf(s.In(m.Range))] {
		return false
	}
	c, found := s.lookUp(s.In(m.Range))
	return found && c.Kind == companies.Name && companies.WordKey(c.Identity(s.day).Name) == companies.KeyOf(s.In(m.Range)) &&
		companyNews.Has(s.beside(m.To-1, 1))
}

// nounCues come before a common noun in a headline, and not before a name.
var nounCues = companies.NewWordSet("price a an the its their his her sales profit revenue inflation growth")
