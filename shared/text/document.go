// Package text splits a story into paragraphs, sentences and tokens.
//
// Nothing is lost: every character that is not white space lies in exactly one
// token, and tokens point into the unaltered text. Time and memory are linear
// in its length.
package text

import (
	"sort"

	"tenor/shared/message"
)

// Token is a word, number, ticker or punctuation mark.
type Token struct {
	Text       string
	Start, End int32 // code points in its field
	Sentence   int32 // index in Document.Sentences
	offset     int32 // bytes in its field
}

// Range is the tokens Document.Tokens[From:To].
type Range struct{ From, To int }

// Len is the number of tokens.
func (r Range) Len() int { return r.To - r.From }

// Overlaps reports whether two ranges share a token.
func (r Range) Overlaps(o Range) bool { return r.From < o.To && o.From < r.To }

// Sentence is a run of tokens in one field. The title is paragraph 0 and the
// text starts at paragraph 1.
type Sentence struct {
	Range
	Field     message.Field
	Paragraph int
}

// Document is a story's tokens, those of the title first.
type Document struct {
	Tokens    []Token
	Sentences []Sentence

	title, text string
	titleTokens int
}

// Split tokenises a story.
func Split(title, text string) *Document {
	d := &Document{title: title, text: text, Tokens: make([]Token, 0, (len(title)+len(text))/4+4)}
	d.Tokens = appendTokens(d.Tokens, title)
	d.titleTokens = len(d.Tokens)
	d.Tokens = appendTokens(d.Tokens, text)
	d.addSentences(message.Title, Range{0, d.titleTokens})
	d.addSentences(message.Text, Range{d.titleTokens, len(d.Tokens)})
	return d
}

// In returns a range's tokens.
func (d *Document) In(r Range) []Token { return d.Tokens[r.From:r.To] }

// SentenceOf returns the sentence that holds a token.
func (d *Document) SentenceOf(token int) Sentence { return d.Sentences[d.Tokens[token].Sentence] }

// Span returns the words of a non-empty range within one field.
func (d *Document) Span(r Range) message.Span {
	first, last := d.Tokens[r.From], d.Tokens[r.To-1]
	field := d.SentenceOf(r.From).Field
	words := d.source(field)[first.offset : int(last.offset)+len(last.Text)]
	return message.Span{Field: field, Start: int(first.Start), End: int(last.End), Text: words}
}

// Locate returns the tokens that a span touches. The range is empty if there are none.
func (d *Document) Locate(s message.Span) Range {
	field := Range{d.titleTokens, len(d.Tokens)}
	if s.Field == message.Title {
		field = Range{0, d.titleTokens}
	}
	tokens := d.In(field)
	from := sort.Search(len(tokens), func(i int) bool { return int(tokens[i].End) > s.Start })
	to := sort.Search(len(tokens), func(i int) bool { return int(tokens[i].Start) >= s.End })
	return Range{field.From + from, field.From + max(from, to)}
}

// Joined reports whether a token follows the one before it with no space between.
func (d *Document) Joined(token int) bool {
	return token > 0 && token != d.titleTokens && d.Tokens[token-1].End == d.Tokens[token].Start
}

func (d *Document) source(field message.Field) string {
	if field == message.Title {
		return d.title
	}
	return d.text
}
