package revisions

import (
	"regexp"

	"tenor/services/aggregate/words"
)

const (
	openingWords  = 64
	headlineWords = 6 // of the text, for a story with no title
)

// Wording is what is kept of a revision's words to tell whether another
// revision is the same story.
type Wording struct {
	headline, opening words.Set // telling words only
	whole             words.Set // one hash of title and text
	notice            words.Set // not empty if the title says that the story is corrected
}

var correctionNotice = regexp.MustCompile(`(?i)^\W*(correct(ed|ing)\b|c ?o ?r ?r ?e ?c ?t ?i ?o ?n ?[-–—:])|[(\[]correct(ed|ion)[)\]]`)

// NewWording reads a revision's words.
func NewWording(title, text string) Wording {
	w := Wording{
		headline: words.Telling(openingWords, title),
		opening:  words.Telling(openingWords, title, text),
		whole:    words.Set{words.Hash(title) ^ 31*words.Hash(text)},
	}
	if title == "" {
		w.headline = words.Telling(headlineWords, text)
	}
	if correctionNotice.MatchString(title) {
		w.notice = words.Set{1}
	}
	return w
}

// Bytes returns the wording as it is stored.
func (w Wording) Bytes() []byte { return words.Pack(w.sets()...) }

// ReadWording is the inverse of Bytes.
func ReadWording(data []byte) (w Wording) {
	words.Unpack(data, w.sets()...)
	return w
}

func (w *Wording) sets() []*words.Set {
	return []*words.Set{&w.headline, &w.opening, &w.whole, &w.notice}
}
