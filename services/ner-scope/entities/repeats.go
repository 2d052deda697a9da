package entities

import (
	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

// findRepeats finds the story's companies, by name or bare ticker, in the places where the tagger missed them.
func (s *story) findRepeats() {
	sought, tickers := shortForms{}, map[string]*spelling{}
	for _, sp := range s.spellings {
		who := sp.meaning()
		if who.Type != message.Company || who.dropped || sp.isTicker {
			continue
		}
		if who.Ticker != "" {
			tickers[who.Ticker] = sp
		}
		sought[sp.key] = sp
		for _, short := range [...][]text.Token{companies.WithoutLegalForm(sp.words), companies.Core(sp.words), companies.Stem(sp.words), sp.words[:1]} {
			key := companies.KeyOf(short)
			if s.byKey[key] == nil && (len(short) == len(companies.WithoutLegalForm(sp.words)) || s.dir.Senses(key) == 0 && len(short[0].Text) > 2 && !s.isOthers(short, who)) {
				sought.offer(key, sp)
			}
		}
	}
	for i := 0; i < len(s.Tokens); i++ {
		word := s.Tokens[i].Text
		if s.taken[i] || !isProper(word) {
			continue
		}
		if n := s.repeatAt(i, sought); n.spelling != nil && s.isRepeat(n.Range) {
			s.take(n.Range)
			s.names = append(s.names, n)
		} else if sp := tickers[word]; sp != nil && s.isBareTicker(i) {
			s.symbols = append(s.symbols, symbol{Range: one(i), follows: sp, owned: true})
		} else if s.isFamousTicker(i) {
			s.symbols = append(s.symbols, symbol{Range: one(i), ticker: word, marked: true})
		}
	}
}

// isOthers reports whether a short name is by itself that of another company, as "Samsung" is beside "Samsung SDI".
func (s *story) isOthers(short []text.Token, who *spelling) bool {
	c, found := s.lookUp(short)
	return found && c.Company != who.company && c.Prominence == companies.Major
}

func (s *story) repeatAt(from int, sought shortForms) (longest name) {
	key := companies.KeyOf(nil)
	for i := from; i < min(s.SentenceOf(from).To, from+longestName) && !s.taken[i]; i++ {
		word := s.Tokens[i].Text
		proper := isProper(word)
		if !proper && len(word) > 3 {
			break
		}
		if key = key.With(word); sought[key] != nil && (proper || companies.IsPossessive(word)) {
			longest = name{text.Range{From: from, To: i + 1}, sought[key]}
		}
	}
	return longest
}

func (s *story) isRepeat(r text.Range) bool {
	opensAsWord := r.Len() == 1 && s.beside(r.From, -1) == "" && !isApostrophe(s.beside(r.From, 1)) && !followsSubject(s.beside(r.From, 1)) &&
		!s.headline[s.Tokens[r.From].Sentence] && s.dir.Senses(companies.KeyOf(s.In(r)))&companies.PlainWord != 0
	return !opensAsWord && s.standsAlone(r) && !s.isIndex(r) && !s.isPlainWord(r)
}

// isFamousTicker reports whether a word, such as "INTC", can be nothing but a large company's ticker.
func (s *story) isFamousTicker(i int) bool {
	const shortest = 4
	word := s.Tokens[i].Text
	if len(word) < shortest || !isTicker(word) || s.beside(i, -1) == "(" || !s.standsAlone(one(i)) || s.dir.Senses(companies.WordKey(word)) != 0 {
		return false
	}
	holder, held := s.holder(word)
	return held && holder.Prominence == companies.Major && holder.Holds(s.day) && !s.isSpelt(one(i)) && !companies.InCapitals(s.In(s.SentenceOf(i).Range))
}

// isBareTicker reports whether a word that is spelt as one of the story's tickers is one, as "ALL" and "A" seldom are.
func (s *story) isBareTicker(i int) bool {
	word := s.Tokens[i].Text
	if s.beside(i, -1) == "(" && s.beside(i, 1) == ")" || len(word) > 1 && holdings[lower(s.beside(i, 1))] {
		return true
	}
	return len(word) > 1 && s.dir.Senses(companies.WordKey(word))&companies.PlainWord == 0 && !capitalWords.Has(word)
}
