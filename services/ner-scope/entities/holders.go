package entities

import (
	"slices"
	"sort"

	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

// holder returns the company that had a ticker on the story's day, or failing that on another.
func (s *story) holder(ticker string) (companies.Candidate, bool) {
	s.candidates = s.dir.Holders(s.candidates[:0], ticker)
	return companies.Likeliest(s.candidates, s.day)
}

// nameEnd returns where the name before a ticker ends, which in "Acme's (ACME)" is before the possessive.
func (s *story) nameEnd(sym *symbol) int {
	if before := s.beside(sym.opens, -1); isApostrophe(before) || before == "stock" || before == "shares" {
		return sym.opens - 1
	}
	return sym.opens
}

// nameHolders adds the names before tickers, where the tagger missed them or found only a piece.
func (s *story) nameHolders(tagged []Name) {
	for i := range s.symbols {
		sym := &s.symbols[i]
		if !sym.isShare() || s.word(sym.opens)[0] == '$' || s.beside(sym.opens, -1) == "" {
			continue
		}
		run := s.runBefore(s.nameEnd(sym))
		if run.Len() == 0 {
			continue
		}
		if r := s.holderIn(run, sym); r.Len() > 0 {
			if end := sym.opens; companies.IsPossessive(s.word(r.To)) && s.isSpelt(text.Range{From: r.From, To: end}) { // "Macy's (M)"
				r.To = end
			}
			s.addName(r, message.Company)
			continue
		}
		next := sort.Search(len(tagged), func(i int) bool { return tagged[i].To > run.From })
		untagged := next == len(tagged) || tagged[next].From >= run.To
		if sym.marked && untagged && !s.headline[s.Tokens[run.From].Sentence] {
			s.addName(run, message.Company)
		}
	}
}

// runBefore returns the capitalised words that end at a token, with the marks and small words that a name may hold.
func (s *story) runBefore(end int) text.Range {
	run := text.Range{From: end, To: end}
	if end == 0 {
		return run
	}
	for i := end - 1; i >= max(s.SentenceOf(end).From, end-longestName) && !s.taken[i]; i-- {
		word := s.Tokens[i].Text
		switch {
		case isProper(word) || word == "plc":
			run.From = i
		case i == end-1, word != "&" && word != "of" && word != "-" && (word != "," || !companies.IsLegalForm(s.word(i+1))):
			return s.withoutOpener(run)
		}
	}
	return s.withoutOpener(run)
}

func (s *story) withoutOpener(run text.Range) text.Range {
	if run.Len() > 2 && s.word(run.From+1) == "of" && holdings[lower(s.word(run.From))] {
		run.From += 2
	} else if run.Len() > 1 && lower(s.word(run.From)) == "the" {
		run.From++
	}
	return run
}

// holderIn returns the longest end of a run that the directory gives as a name of the ticker's holder.
func (s *story) holderIn(run text.Range, sym *symbol) text.Range {
	var few [4]companies.Candidate
	holders := s.dir.Holders(few[:0], sym.ticker)
	for r := run; r.Len() > 0 && len(holders) > 0; r.From++ {
		if !isProper(s.word(r.From)) {
			continue
		}
		s.candidates = s.dir.Lookup(s.candidates[:0], s.In(r))
		for _, holder := range holders {
			if slices.ContainsFunc(s.candidates, func(c companies.Candidate) bool { return c.Company == holder.Company }) {
				return r
			}
		}
	}
	return text.Range{}
}

func (s *story) isSpelt(r text.Range) bool {
	s.candidates = s.dir.Named(s.candidates[:0], s.In(r))
	return len(s.candidates) > 0
}

// attachSymbols gives each ticker to the name that it follows.
func (s *story) attachSymbols() {
	slices.SortFunc(s.names, func(a, b name) int { return a.From - b.From })
	for i := range s.symbols {
		sym := &s.symbols[i]
		n := sort.Search(len(s.names), func(i int) bool { return s.names[i].From >= sym.opens }) - 1
		if n >= 0 && s.beside(sym.opens, -1) != "" && (s.names[n].To == sym.opens || s.names[n].To == s.nameEnd(sym)) {
			sym.follows = s.names[n].spelling
			sym.follows.symbols = append(sym.follows.symbols, sym)
		}
	}
}
