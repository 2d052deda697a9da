package tagger

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tenor/services/ner-scope/lexicon"
	"tenor/services/ner-scope/linear"
	"tenor/shared/learn"
	"tenor/shared/text"
)

// Vocabulary gathers a lexicon from text and word lists.
type Vocabulary struct {
	counts  map[string]casings
	entries map[string]lexicon.Entry
}

type casings struct{ lower, upper int }

// NewVocabulary returns an empty vocabulary.
func NewVocabulary() *Vocabulary {
	return &Vocabulary{map[string]casings{}, map[string]lexicon.Entry{}}
}

// Count notes how a document writes its words, where no rule makes them capitals.
func (v *Vocabulary) Count(doc *text.Document) {
	for _, s := range doc.Sentences {
		tokens, capitals := doc.In(s.Range)[1:], 0
		for _, token := range tokens {
			if first, _ := utf8.DecodeRuneInString(token.Text); unicode.IsUpper(first) {
				capitals++
			}
		}
		if 2*capitals > len(tokens) {
			continue
		}
		for _, token := range tokens {
			word := linear.Fold(token.Text)
			c, seen := v.counts[word]
			switch first, _ := utf8.DecodeRuneInString(token.Text); {
			case unicode.IsUpper(first):
				c.upper++
			case unicode.IsLetter(first):
				c.lower++
			default:
				continue
			}
			if !seen {
				word = strings.Clone(word)
			}
			v.counts[word] = c
		}
	}
}

// List adds a word list and returns its number of words. A line is a word, which the file's name
// tags; or "tag: word word ..."; or, with tabs between, a word and its tag, or a Brown cluster's
// path and its word. One that starts with ";" or "#" is a comment.
func (v *Vocabulary) List(path, contents string) (n int) {
	for line := range strings.Lines(contents) {
		tag, words := filepath.Base(path), strings.Fields(line)
		if len(words) == 0 || line[0] == ';' || line[0] == '#' {
			continue
		}
		name, tagged := strings.CutSuffix(words[0], ":")
		switch columns := len(words) > 1 && strings.HasPrefix(line, words[0]+"\t"); {
		case columns && strings.Trim(name, "01") == "":
			v.Tag(words[1], "brown3 "+name[:min(3, len(name))])
			tag, words = "brown5 "+name[:min(5, len(name))], words[1:2]
		case tagged:
			tag, words = name, words[1:]
		case columns:
			tag, words = words[1], words[:1]
		case len(words) > 1:
			continue // a phrase, which no token can match
		}
		for _, word := range words {
			v.Tag(word, tag)
		}
		n += len(words)
	}
	return n
}

// Tag gives a word a tag, which may name a cue.
func (v *Vocabulary) Tag(word, tag string) {
	word = linear.Fold(word)
	e := v.entries[word]
	if cue, ok := lexicon.Cues[tag]; ok {
		e.Cue = cue
	} else if id := uint16(learn.Name(tag)) | 1; !slices.Contains(e.Tags, id) {
		e.Tags = append(e.Tags, id)
	}
	v.entries[word] = e
}

// Bytes returns the lexicon. Words seen once are left out: that keeps it small, and makes
// the labelled text's rare words as unknown in training as new ones will be.
func (v *Vocabulary) Bytes() []byte {
	known, all := 0, 1
	for word, c := range v.counts {
		if lexicon.Plain(word) {
			all += c.lower * len(word)
			if c.lower > 2 { // it would be known without this occurrence
				known += c.lower * len(word)
			}
		}
		if c.lower+c.upper > 1 {
			e := v.entries[word]
			e.Casing = c.casing()
			v.entries[word] = e
		}
	}
	return lexicon.Encode(v.entries, float32(known)/float32(all))
}

func (c casings) casing() lexicon.Casing {
	switch {
	case c.lower > 8*c.upper:
		return lexicon.Lower
	case c.lower >= c.upper:
		return lexicon.MostlyLower
	case c.lower > 0 && 200*c.lower > c.upper:
		return lexicon.MostlyUpper
	}
	return lexicon.Upper
}
