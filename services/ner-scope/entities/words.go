package entities

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tenor/services/ner-scope/companies"
	"tenor/shared/text"
)

// headlines marks the sentences in Title Case or capitals.
func headlines(doc *text.Document) []bool {
	marks := make([]bool, len(doc.Sentences))
	for n, sentence := range doc.Sentences {
		var capitalised, lower int
		for _, token := range doc.In(sentence.Range) {
			if first := token.Text[0]; isUpper(first) {
				capitalised++
			} else if len(token.Text) > 3 && 'a' <= first && first <= 'z' {
				lower++
			}
		}
		marks[n] = capitalised > 2 && capitalised > 6*lower
	}
	return marks
}

// page is a document, read by token.
type page struct{ *text.Document }

// word returns a token's text, or nothing beyond the story's ends.
func (p page) word(i int) string {
	if i < 0 || i >= len(p.Tokens) {
		return ""
	}
	return p.Tokens[i].Text
}

// beside returns the text of the token at an offset from another, or nothing beyond its sentence.
func (p page) beside(i, offset int) string {
	if j := i + offset; j >= 0 && j < len(p.Tokens) && p.Tokens[j].Sentence == p.Tokens[i].Sentence {
		return p.Tokens[j].Text
	}
	return ""
}

func (s *story) take(r text.Range) {
	for i := r.From; i < r.To; i++ {
		s.taken[i] = true
	}
}

func (s *story) free(r text.Range) bool {
	for i := r.From; i < r.To; i++ {
		if s.taken[i] {
			return false
		}
	}
	return true
}

// standsAlone reports whether some words are not just part of a longer run of capitalised ones.
func (s *story) standsAlone(r text.Range) bool {
	if s.headline[s.Tokens[r.From].Sentence] {
		return true
	}
	before, after := s.beside(r.From, -1), s.beside(r.To-1, 1)
	opener := s.beside(r.From, -2) == "" && s.dir.Senses(companies.WordKey(before))&companies.PlainWord != 0
	return (!isProper(before) || opener) && (!isProper(after) || posts.Has(after) || s.taken[r.To])
}

// posts are the capitalised words that follow an employer's name and are no part of it.
var posts = companies.NewWordSet(`ceo cfo coo cto chief chairman chairwoman chair president vice founder executive director
	senior managing analyst head q1 q2 q3 q4`)

func one(i int) text.Range { return text.Range{From: i, To: i + 1} }
func isUpper(b byte) bool  { return 'A' <= b && b <= 'Z' }
func isDigit(b byte) bool  { return '0' <= b && b <= '9' }

func isWord(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	return unicode.IsLetter(first) || unicode.IsDigit(first)
}

func isProper(token string) bool { return isWord(token) && companies.IsCapitalised(token) }

// lower returns a word in lower case, at no cost if it is so already.
func lower(word string) string {
	if word == "" || !isUpper(word[0]) {
		return word
	}
	return strings.ToLower(word)
}

func isApostrophe(token string) bool {
	return companies.IsPossessive(token) || token == "'" || token == "’"
}
