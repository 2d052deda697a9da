package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Abbreviations keep their period. Those that lead into a name or number never
// end a sentence; the others do when a sentence opener follows.
var (
	leading = Words(`mr mrs ms dr prof sr sra srta dra st sen rep gov gen lt col capt sgt rev hon vs v mt ft
		jan feb apr aug sep sept oct nov dec approx fig vol rs`)
	trailing = Words(`inc corp co cos ltd bros jr etc est dept ave blvd mfg intl pvt pte pty cia hldgs
		calif fla colo conn mich minn tenn ariz`)
	openers = Words(`the a an it its this that these those he she they we i you but and in on at for as if
		however meanwhile shares while when with there our his her their some both other also yet so
		el la los las un una en por pero su`)
)

// Words returns the set of the space-separated words in a list.
func Words(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// takesPeriod reports whether the period between a word and the text after it is part of the word.
func takesPeriod(word, after string) bool {
	const longest = 7
	if len(word) > longest || strings.HasPrefix(after, ".") {
		return false
	}
	if word == "No" {
		next, _ := runeAt(after, 1)
		return isDigit(next)
	}
	last, size := utf8.DecodeLastRuneInString(word)
	if size == len(word) && unicode.IsUpper(last) {
		return true
	}
	if dot := len(word) - size - 1; dot > 0 && word[dot] == '.' && unicode.IsLetter(last) {
		if dot <= 2 {
			return !isDigit(rune(word[0])) // "U.S", "Ph.D"
		}
		return word[dot-2] == '.' // "U.S.A", but not "BRK.B"
	}
	lower := strings.ToLower(word)
	return leading[lower] || trailing[lower]
}

// endsAfterAbbreviation reports whether an abbreviation's period also ends its sentence.
func endsAfterAbbreviation(abbreviation, next string) bool {
	first, _ := utf8.DecodeRuneInString(next)
	return unicode.IsUpper(first) && openers[strings.ToLower(next)] &&
		!leading[strings.ToLower(strings.TrimSuffix(abbreviation, "."))]
}
