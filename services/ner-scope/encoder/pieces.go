package encoder

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"tenor/shared/text"
)

// A vocabulary starts with these pieces.
const (
	unknownPiece = iota
	startPiece
	endPiece
	specialPieces
)

// A word is known by its first pieces. Only links and the like have more.
const (
	maxWordPieces = 8
	maxWordBytes  = 64
)

// The shapes of a word, which give back the letter case that its pieces lose.
const (
	noLetters = iota
	lower
	capitalised
	upper
	mixed
	shapes
)

// piece is one position of the network's input.
type piece struct {
	id    int32
	form  uint8 // the word's shape, plus shapes if no space comes before it
	mark  uint8 // how the word matches the company directory
	first bool  // its output is the word's row
}

// vocabulary numbers the pieces that start a run of letters, and those that continue one.
type vocabulary struct{ starts, continues map[string]int32 }

func newVocabulary(lines string) vocabulary {
	v := vocabulary{make(map[string]int32, len(lines)/8), make(map[string]int32, len(lines)/32)}
	var id int32
	for line := range strings.SplitSeq(lines, "\n") {
		if rest, ok := strings.CutPrefix(line, "##"); ok {
			v.continues[rest] = id
		} else {
			v.starts[line] = id
		}
		id++
	}
	return v
}

// appendPassage appends the pieces of some words, between a start and an end.
func (v vocabulary) appendPassage(pieces []piece, doc *text.Document, words text.Range, marks []uint8) []piece {
	pieces = append(pieces, piece{id: startPiece})
	var buffer [maxWordBytes]int32
	for i := words.From; i < words.To; i++ {
		word := doc.Tokens[i].Text
		form := shapeOf(word)
		if i > words.From && doc.Joined(i) {
			form += shapes
		}
		for n, id := range v.split(buffer[:0], word) {
			pieces = append(pieces, piece{id, form, marks[i], n == 0})
		}
	}
	return append(pieces, piece{id: endPiece})
}

// split is WordPiece: each run of letters and digits, and each other character,
// is cut into the longest pieces known. A word has at least one.
func (v vocabulary) split(ids []int32, word string) []int32 {
	rest, known := fold(word), v.starts
	rest = rest[:min(len(rest), maxWordBytes)]
	for rest != "" && len(ids) < maxWordPieces {
		run := strings.IndexFunc(rest, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
		switch run {
		case -1:
			run = len(rest)
		case 0:
			_, run = utf8.DecodeRuneInString(rest)
		}
		id, size := longest(known, rest[:run])
		ids, rest, known = append(ids, id), rest[size:], v.starts
		if size < run {
			known = v.continues
		}
	}
	if len(ids) == 0 {
		return append(ids, unknownPiece)
	}
	return ids
}

func longest(known map[string]int32, run string) (id int32, size int) {
	for size := len(run); size > 0; size-- {
		if id, ok := known[run[:size]]; ok {
			return id, size
		}
	}
	return unknownPiece, len(run)
}

// fold returns a word in lower case, with no accents and with straight quotes.
func fold(word string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
		case r == '‘' || r == '’':
			return '\''
		case r == '“' || r == '”':
			return '"'
		case unicode.Is(unicode.Mn, r):
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(word))
}

func shapeOf(word string) uint8 {
	shape := uint8(noLetters)
	capitals := 0
	for _, r := range word {
		switch {
		case unicode.IsUpper(r):
			capitals++
			if shape == noLetters || shape == upper {
				shape = upper
			} else {
				shape = mixed
			}
		case !unicode.IsLower(r):
		case capitals == 0:
			shape = lower
		case capitals == 1 && shape != mixed:
			shape = capitalised
		default:
			shape = mixed
		}
	}
	return shape
}
