package revisions

import (
	"regexp"
	"slices"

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
		headline: telling(openingWords, title),
		opening:  telling(openingWords, title, text),
		whole:    words.Set{words.Hash(title) ^ 31*words.Hash(text)},
	}
	if title == "" {
		w.headline = telling(headlineWords, text)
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

// telling returns the first n distinct words that are not commonplace.
func telling(n int, texts ...string) words.Set {
	found := make([]uint32, 0, n)
	for word := range words.In(texts...) {
		if commonplace[word.Hash] || slices.Contains(found, word.Hash) {
			continue
		}
		if found = append(found, word.Hash); len(found) == n {
			break
		}
	}
	return words.NewSet(found)
}

// commonplace holds words that any two news stories may share. In other
// languages only the proportion of shared words tells stories apart.
var commonplace = func() map[uint32]bool {
	set := map[uint32]bool{}
	for word := range words.In(`a about after again against all also amid an and are as at be been before but by
		can could did do does down during for from had has have he her here his how i if in into is it its just
		may more most new no not now of off on one or our out over s she should so some t than that the their them
		there these they this those to u under up us vs was we were what when where which while who why will with
		would you your
		monday tuesday wednesday thursday friday saturday sunday today day week month quarter year years
		said says say report reports reported announces announced news story update reuters bloomberg
		company companies co corp corporation inc ltd plc group share shares stock stocks market markets
		percent million billion`) {
		set[word.Hash] = true
	}
	return set
}()
