package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tenor/shared/learn"
	"tenor/shared/text"
)

// Plain reports whether a token is a word that tells its language: all letters,
// none a capital. Names, which every language shares, are thus left out.
func Plain(token string) bool {
	return !strings.ContainsFunc(token, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) || unicode.IsUpper(r) })
}

// Foreign reports whether a story is in another language: whether under half as many of its plain
// words' letters are in known words as is usual. Too few letters prove nothing. A headline in capitals
// or Title Case has no plain words, so its names count against it, and it must have almost no known ones.
func (l *Lexicon) Foreign(doc *text.Document) bool {
	const enough, enoughWithNames = 14, 30
	known, unknown := l.letters(doc, func(token string) string { return token })
	if known+unknown > 0 {
		return unknown >= enough && known < (known+unknown)*l.coverage/2
	}
	known, unknown = l.letters(doc, func(token string) string {
		if lower := strings.ToLower(token); len(token) > longestTicker || l.common(lower) {
			return lower
		}
		return ""
	})
	return unknown >= enoughWithNames && known < (known+unknown)*l.coverage/6
}

const longestTicker = 5

// letters counts those of a story's first plain words, as spell gives them.
func (l *Lexicon) letters(doc *text.Document, spell func(string) string) (known, unknown float32) {
	const plenty = 300
	for i := 0; i < len(doc.Tokens) && known+unknown < plenty; i++ {
		switch word := spell(doc.Tokens[i].Text); {
		case !Plain(word):
		case l.common(word):
			known += float32(utf8.RuneCountInString(word))
		default:
			unknown += float32(len(word)) // in bytes, as a script of wide characters says more in fewer
		}
	}
	return known, unknown
}

func (l *Lexicon) common(word string) bool {
	casing := l.Find(learn.Name(word)).Casing
	return casing != Unseen && casing != Upper
}
