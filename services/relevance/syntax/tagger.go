package syntax

import (
	"slices"
	"strings"
	"unicode"

	"tenor/shared/learn"
)

// Word is a token as the tagger and parser see it.
type Word struct {
	// Tag is an index in Tagger.Tags.
	Tag int

	lower       string
	form, shape learn.Feature
	endings     [4]learn.Feature
}

var plainQuotes = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`)

// NewWords returns a sentence's words, not yet tagged. No form may be empty.
func NewWords(forms []string) []Word {
	words := make([]Word, len(forms))
	for i, form := range forms {
		lower := strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return '0'
			}
			return unicode.ToLower(r)
		}, plainQuotes.Replace(form))
		words[i] = Word{lower: lower, form: learn.Name(lower), shape: learn.Name(shapeOf(form))}
		for n := range words[i].endings {
			words[i].endings[n] = learn.Name(lower[max(0, len(lower)-n-1):])
		}
	}
	return words
}

// shapeOf turns "McKinsey-2" into "XxXx-0".
func shapeOf(form string) string {
	shape := []rune(form)
	for i, r := range shape {
		switch {
		case unicode.IsUpper(r):
			shape[i] = 'X'
		case unicode.IsLetter(r):
			shape[i] = 'x'
		case unicode.IsDigit(r):
			shape[i] = '0'
		}
	}
	return string(slices.Compact(shape))
}

var noWord = Word{Tag: -1}

func wordAt(words []Word, i int) *Word {
	if i < 0 || i >= len(words) {
		return &noWord
	}
	return &words[i]
}

// Tagger tags greedily from left to right (Collins 2002, with a beam of one).
type Tagger struct {
	Table *Table
	Tags  []string
}

// Tag sets each word's tag.
func (t *Tagger) Tag(words []Word) {
	var features []learn.Feature
	for i := range words {
		features = t.TagWord(words, i, features)
	}
}

// TagWord tags one word, given the tags before it, and returns the features that it used in buffer's memory.
func (t *Tagger) TagWord(words []Word, i int, buffer []learn.Feature) []learn.Feature {
	w, b1, b2, a1, a2 := &words[i], wordAt(words, i-1), wordAt(words, i-2), wordAt(words, i+1), wordAt(words, i+2)
	beginning := func(n int) learn.Feature { return learn.Name(w.lower[:min(n, len(w.lower))]) }
	features := append(buffer[:0],
		0, w.form, w.form.And(w.shape), w.shape, w.shape.Is(min(i, 1)), beginning(1), beginning(2), beginning(3), beginning(5),
		w.endings[0], w.endings[1], w.endings[2], w.endings[3], w.endings[1].And(w.shape),
		learn.Feature(b1.Tag), learn.Feature(b1.Tag).Is(b2.Tag), w.form.Is(b1.Tag), w.endings[1].Is(b1.Tag),
		b1.form, b2.form, a1.form, a2.form, b1.form.And(w.form), w.form.And(a1.form), a1.form.Is(b1.Tag),
		b1.endings[2], a1.endings[2], a1.endings[1], w.form.And(a1.endings[1]), w.shape.And(a1.shape), b1.shape.And(w.shape).And(a1.shape),
	)
	number(features)
	var scores [MaxTags]int32
	t.Table.Add(scores[:len(t.Tags)], features)
	w.Tag = slices.Index(scores[:], slices.Max(scores[:len(t.Tags)]))
	return features
}

// number keeps apart features that come from different templates.
func number(features []learn.Feature) {
	for i, f := range features {
		features[i] = f.Is(i + 1)
	}
}
