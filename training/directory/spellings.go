package directory

import (
	"strings"
	"unicode"

	"tenor/services/ner-scope/companies"
	"tenor/shared/text"
)

// company is a company as the sources give it, before its spellings are derived.
type company struct {
	companies.Facts
	given []companies.Spelling
	// everyday marks one whose short names are all given, so that none is derived.
	everyday bool
}

func (c *company) add(kind companies.Kind, spelling companies.Dated) {
	c.given = append(c.given, companies.Spelling{Dated: spelling, Kind: kind})
}

// lexicon gives the other senses of a word or phrase.
type lexicon func(companies.Key) companies.Senses

// spell derives every company's spellings from those that were given.
func spell(all []*company, senses lexicon) []*companies.Facts {
	claims := map[companies.Key][]*company{} // whose names open with these words
	for _, c := range all {
		for _, given := range c.given {
			if given.Kind == companies.Ticker {
				continue
			}
			name := parse(given.Text).tokens
			for n := range name {
				key := companies.KeyOf(name[:n+1])
				if rivals := claims[key]; len(rivals) == 0 || rivals[len(rivals)-1] != c {
					claims[key] = append(rivals, c)
				}
			}
		}
	}
	facts := make([]*companies.Facts, len(all))
	for i, c := range all {
		c.spell(senses, claims)
		facts[i] = &c.Facts
	}
	return facts
}

func (c *company) spell(senses lexicon, claims map[companies.Key][]*company) {
	seen, marked := map[companies.Key]bool{}, map[companies.Key]bool{}
	for _, given := range c.given {
		if given.Ambiguous {
			marked[companies.KeyOf(parse(given.Text).tokens)] = true
		}
	}
	add := func(given companies.Spelling, n name, length int, kind companies.Kind) {
		words := n.tokens[:length]
		key := companies.KeyOf(words)
		if seen[key] && given.Period == (companies.Period{}) || letters(words) < 2 && !c.everyday {
			return
		}
		seen[key] = true
		given.Text, given.Kind = n.prefix(length), kind
		given.Capitals = c.isAcronym(words)
		given.Ambiguous = marked[key] || length < len(companies.Core(n.tokens)) || c.isAmbiguous(words, senses)
		c.Spellings = append(c.Spellings, given)
	}
	for _, given := range c.given {
		if given.Kind == companies.Ticker {
			c.Spellings = append(c.Spellings, given)
			continue
		}
		n := parse(given.Text)
		bare, core := companies.WithoutLegalForm(n.tokens), companies.Core(n.tokens)
		// The legal form is kept only where it tells two companies apart, or a company from a word.
		if len(claims[companies.KeyOf(bare)]) > 1 || c.isAmbiguous(bare, senses) {
			add(given, n, len(n.tokens), given.Kind)
		}
		if len(bare) < len(n.tokens) && isFunctionWord(bare) {
			continue // "News Corp", but "The Limited"
		}
		add(given, n, len(bare), given.Kind)
		if len(core) < len(bare) && given.Kind == companies.Name && !isFunctionWord(core) &&
			(c.Prominence == companies.Major || senses(companies.KeyOf(core))&companies.PlainWord == 0) {
			add(given, n, len(core), companies.Short)
		}
	}
	for _, given := range c.given {
		if given.Kind != companies.Name {
			continue
		}
		n := parse(given.Text)
		for length := len(companies.Stem(n.tokens)); length < len(companies.Core(n.tokens)); length++ {
			words := n.tokens[:length]
			key := companies.KeyOf(words)
			if c.outranks(claims[key]) && senses(key) == 0 && letters(words) > 2 && !isConnector(words[length-1].Text) {
				add(given, n, length, companies.Short)
			}
		}
	}
}

// outranks reports whether every other company that claims a short name is less prominent.
func (c *company) outranks(rivals []*company) bool {
	for _, rival := range rivals {
		if rival != c && rival.Prominence >= c.Prominence {
			return false
		}
	}
	return true
}

// isAcronym is true of "SAP" and "AT&T". The SEC writes "NIKE" in capitals too,
// but such a company has its everyday name from another source, which comes first.
func (c *company) isAcronym(name []text.Token) bool {
	const longest = 3
	return companies.InCapitals(name) && letters(name) <= longest
}

func (c *company) isAmbiguous(name []text.Token, senses lexicon) bool {
	if len(companies.WithoutLegalForm(name)) < len(name) && len(name) > 1 {
		return false
	}
	own := senses(companies.KeyOf(name))
	if c.everyday { // the facts mark their own people and places
		return own&(companies.PlainWord|companies.FirstName) != 0 && !companies.IsPossessive(name[len(name)-1].Text)
	}
	if len(name) == 1 || len(name) == 2 && companies.IsPossessive(name[1].Text) {
		short := letters(name) <= 2 || letters(name) <= 4 && c.Prominence < companies.Major
		return short || own != 0 || len(name) == 2 && c.Prominence < companies.Major
	}
	if own != 0 {
		return true
	}
	if c.Prominence == companies.Major {
		return false
	}
	first := senses(companies.WordKey(name[0].Text))
	if len(name) == 2 && first&companies.FirstName != 0 && !companies.IsDescriptor(name[1].Text) {
		return true
	}
	for _, word := range name {
		if senses(companies.WordKey(word.Text))&(companies.PlainWord|companies.Place) == 0 && letters([]text.Token{word}) > 2 {
			return false
		}
	}
	return len(name) == 2
}

var functionWords = companies.NewWordSet(`the a an and of for in on at to by it its is as or so up we my our your all any one
	new now this that here there first us usa america american news international global national general united`)

func isFunctionWord(name []text.Token) bool { return len(name) == 1 && functionWords.Has(name[0].Text) }

func isConnector(word string) bool {
	return letters(companies.Tokens(word)) == 0 || functionWords.Has(word)
}

func letters(name []text.Token) int {
	count := 0
	for _, token := range name {
		for _, r := range token.Text {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				count++
			}
		}
	}
	return count
}

// name is a name's tokens, less its article, and the text that they point into.
type name struct {
	tokens []text.Token
	source []rune
}

func parse(s string) name { return name{companies.WithoutArticle(companies.Tokens(s)), []rune(s)} }

// prefix returns the words of the first few tokens.
func (n name) prefix(length int) string {
	return string(n.source[n.tokens[0].Start:n.tokens[length-1].End])
}

// usual returns a legal name as a story would give it: "Apple Hospitality REIT".
func usual(legal string) string {
	n := parse(legal)
	bare := companies.WithoutLegalForm(n.tokens)
	if isFunctionWord(bare) {
		bare = n.tokens
	}
	return strings.TrimSpace(n.prefix(len(bare)))
}

func nameID(usual string) string {
	return companies.NameID(parse(usual).tokens)
}
