// Package linear scores tokens with Li and Lu's features (their Table 1) and
// linear weights: the tagger of the "fast" model. It assumes no language; what
// it knows of words comes from the model's lexicon.
package linear

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tenor/services/ner-scope/lexicon"
	"tenor/services/ner-scope/scope"
	"tenor/shared/learn"
)

// Reach is how many tokens to each side a word's own features bear on.
const Reach = 2

// Features turns words and sentences into inputs.
type Features struct {
	lexicon *lexicon.Lexicon
	// The groups of columns that a feature may bear on.
	All, Names, Feeling, Expressions learn.Columns
}

// NewFeatures returns the features for a model with some number of entity types.
func NewFeatures(l *lexicon.Lexicon, types int) *Features {
	width := uint8(scope.TypeColumn + types)
	return &Features{
		lexicon:     l,
		All:         learn.Columns{To: width},
		Names:       learn.Columns{From: scope.PlaceColumn, To: width},
		Feeling:     learn.Columns{To: scope.NameColumn},
		Expressions: learn.Columns{To: scope.BeforeColumn},
	}
}

// Word is what follows from a token's spelling alone.
type Word struct {
	lexicon.Entry
	lower       string
	form, shape learn.Feature
	// outline is the word itself if it is not capitalised, and otherwise only its shape.
	outline          learn.Feature
	capital, shouted bool
	long, pause      bool
}

// Word describes a spelling.
func (f *Features) Word(spelling string) Word {
	w := Word{lower: Fold(spelling), shape: learn.Name(Shape(spelling))}
	first, _ := utf8.DecodeRuneInString(spelling)
	w.form, w.capital = learn.Name(w.lower), unicode.IsUpper(first)
	w.long = len(spelling) > 3 && unicode.IsLetter(first)
	w.shouted = w.capital && !strings.ContainsFunc(spelling, unicode.IsLower)
	w.Entry = f.lexicon.Find(w.form)
	w.pause = w.Cue == lexicon.Contrast || spelling == ";" || spelling == "," || spelling == ":"
	if w.outline = w.form; w.capital || unicode.IsDigit(first) {
		w.outline = w.shape
	}
	return w
}

// Fold returns the spelling under which a word is known: in lower case, with one digit and one kind of each quote mark.
func Fold(spelling string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '0'
		case r == '’' || r == '‘':
			return '\''
		case r == '“' || r == '”':
			return '"'
		}
		return unicode.ToLower(r)
	}, spelling)
}

// Shape maps "McDonald" to "XxXx", "IBM" to "XX" and "$4.7bn" to "$0.0x".
func Shape(spelling string) string {
	const longest = 6
	shape := make([]rune, 0, longest)
	for _, r := range spelling {
		switch {
		case unicode.IsUpper(r):
			r = 'X'
		case unicode.IsLetter(r):
			r = 'x'
		case unicode.IsDigit(r):
			r = '0'
		}
		if n := len(shape); n == 0 || r != shape[n-1] || n == 1 && r == 'X' {
			if shape = append(shape, r); len(shape) == longest {
				break
			}
		}
	}
	return string(shape)
}

// The kinds of feature that a word has.
const (
	bias learn.Feature = iota + 1
	identity
	identityInScope
	shape
	casing
	length
	prefix
	suffix
	stem
	tag
	cue
	wordKinds
)

// Of appends the inputs that a word gives to the token some places after it, or before it if negative.
func (f *Features) Of(inputs []learn.Input, w *Word, places int) []learn.Input {
	add := func(kind, value learn.Feature, columns learn.Columns) {
		inputs = append(inputs, kind.Is(places).And(value).On(columns))
	}
	if places == 0 {
		// A name's own spelling says nothing of its news, so it is kept from the name's sentiment columns.
		add(bias, 0, f.All)
		add(identity, w.form, f.Names)
		add(identityInScope, w.form, f.Feeling)
		add(length, w.shape.Is(min(len(w.lower), 8)), f.Names)
		letters := []rune(w.lower)
		for n := 2; n <= 4 && n < len(letters); n++ {
			add(prefix, learn.Name(string(letters[:n])), f.Names)
			add(suffix, learn.Name(string(letters[len(letters)-n:])), f.Names)
		}
		for n := 4; n <= 6 && n <= len(letters); n += 2 {
			add(stem, learn.Name(string(letters[:n])), f.Feeling)
		}
	} else {
		add(identity, w.form, f.All)
	}
	add(shape, w.shape, f.All)
	add(casing, w.shape.Is(int(w.Casing)), f.Names)
	add(cue, learn.Feature(w.Cue), f.All)
	for _, t := range w.Tags {
		add(tag, learn.Feature(t), f.All)
	}
	return inputs
}
