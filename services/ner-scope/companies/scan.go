package companies

import "tenor/shared/text"

// Match is a run of tokens that spells a known company's name, with any legal
// form that follows. Models are trained on its fields, so their meaning is fixed.
type Match struct {
	text.Range
	// Ambiguous marks a spelling that is also a plain word or phrase, a person or
	// a place ("Target", "Ford"). One that ends in a legal form never is.
	Ambiguous bool
	// Prominence is that of the most prominent company so spelt.
	Prominence Prominence
}

// longestName bounds a match's tokens, and so the work done at each token.
const longestName = 10

// Scan returns the longest matches, from left to right. None overlaps another
// or crosses a sentence. Words need their capital, and acronyms all of theirs.
// It looks at no context and no date, and takes time linear in the tokens.
func (d *Directory) Scan(doc *text.Document) []Match {
	var matches []Match
	for _, sentence := range doc.Sentences {
		tokens := doc.Tokens[:sentence.To]
		for i := sentence.From; i < sentence.To; i++ {
			if !opensName(tokens[i].Text) {
				continue
			}
			if match := d.longestAt(tokens, i); match.Len() > 0 {
				matches = append(matches, match)
				i = match.To - 1
			}
		}
	}
	return matches
}

func (d *Directory) longestAt(tokens []text.Token, from int) Match {
	var longest Match
	key := emptyKey
	for i := from; i < min(len(tokens), from+longestName); i++ {
		word := tokens[i].Text
		closes := i == from || opensName(word) || IsPossessive(word)
		if !closes && !isConnector(word) {
			break
		}
		key = key.With(word)
		if !closes || i == from && !IsCapitalised(word) {
			continue
		}
		if match, found := d.classify(key, tokens[from:i+1]); found {
			longest = match
			longest.Range = text.Range{From: from, To: i + 1}
		}
	}
	if longest.Len() > 0 {
		if end := LegalFormEnd(tokens, longest.To); end > longest.To {
			longest.To, longest.Ambiguous = end, false
		}
	}
	return longest
}

func (d *Directory) classify(key Key, name []text.Token) (match Match, found bool) {
	for _, t := range d.tables {
		for i, to := t.find(key); i < to; i++ {
			if e := t.entry(i); e.matches(formOf(name)) && (!found || e.prominence() > match.Prominence) {
				match, found = Match{Ambiguous: e.value&ambiguousFlag != 0, Prominence: e.prominence()}, true
			}
		}
	}
	return match, found
}

func opensName(word string) bool {
	switch first := word[0]; {
	case '0' <= first && first <= '9':
		return true
	case first == '$' || first == '<' || first == '@' || first == '#':
		return false
	}
	return IsCapitalised(word) && !IsPossessive(word)
}

func isConnector(word string) bool {
	switch word {
	case "&", "-", ",", "'", "’", "!", "*", "+", "/":
		return true
	}
	return len(word) <= 3 && connectors[word]
}
