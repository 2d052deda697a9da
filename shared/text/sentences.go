package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tenor/shared/message"
)

// MaxSentence bounds a sentence's tokens, so that work which grows faster than
// a sentence's length stays linear in the story's. A longer run is split.
const MaxSentence = 160

// addSentences splits one field's tokens into sentences and paragraphs.
func (d *Document) addSentences(field message.Field, tokens Range) {
	paragraph, from := 0, tokens.From
	if field == message.Text {
		paragraph = 1
	}
	stopped := false // the sentence has had its last word and mark, and awaits only closing marks
	for i := tokens.From; i < tokens.To; i++ {
		token := &d.Tokens[i]
		token.Sentence = int32(len(d.Sentences))
		stopped = isStop(token.Text) || stopped && isCloser(token.Text)
		newParagraph := i+1 < tokens.To && field == message.Text && d.breaksParagraph(i, stopped)
		if i+1 == tokens.To || newParagraph || i+1-from == MaxSentence || d.endsSentence(i, stopped) {
			d.Sentences = append(d.Sentences, Sentence{Range{from, i + 1}, field, paragraph})
			from, stopped = i+1, false
		}
		if newParagraph {
			paragraph++
		}
	}
}

// breaksParagraph reports whether a paragraph ends after token i: at a blank
// line, or at a line break that is not the wrapping of a long line.
func (d *Document) breaksParagraph(i int, stopped bool) bool {
	token, next := &d.Tokens[i], &d.Tokens[i+1]
	end := int(token.offset) + len(token.Text)
	gap := d.text[end:next.offset]
	if gap == " " || gap == "" {
		return false
	}
	if breaks := strings.Count(gap, "\n"); breaks != 1 {
		return breaks > 1
	}
	const narrowest, widest = 55, 100 // the widths that plain text is wrapped to
	recent := d.text[max(0, end-widest-1):end]
	width := len(recent) - strings.LastIndexByte(recent, '\n') - 1
	wrapped := narrowest <= width && width <= widest
	return stopped || !wrapped && !startsLower(next.Text)
}

// endsSentence reports whether a sentence ends between token i and the next.
func (d *Document) endsSentence(i int, stopped bool) bool {
	token, next := d.Tokens[i].Text, d.Tokens[i+1].Text
	if !stopped {
		return token[len(token)-1] == '.' && token[0] != '.' && endsAfterAbbreviation(token, next)
	}
	if d.Joined(i+1) && (isCloser(next) || isStop(next) || next == ",") {
		return false
	}
	if token == "!" && d.Tokens[max(i-1, 0)].Text == "Yahoo" {
		return false
	}
	return !startsLower(next)
}

func isStop(token string) bool {
	return token == "." || token[0] == '!' || token[0] == '?' || token == "。"
}

func isCloser(token string) bool {
	switch token {
	case `"`, "'", "”", "’", ")", "]", "»":
		return true
	}
	return false
}

// startsLower is false for a name such as "eBay".
func startsLower(token string) bool {
	first, size := utf8.DecodeRuneInString(token)
	second, _ := runeAt(token, size)
	return unicode.IsLower(first) && !unicode.IsUpper(second)
}
