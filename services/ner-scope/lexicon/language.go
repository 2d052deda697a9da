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

// Foreign reports whether a story is in another language: whether under half as many of its
// plain words' letters are in known words as is usual. Too few letters prove nothing.
func (l *Lexicon) Foreign(doc *text.Document) bool {
	const enough, plenty = 14, 300
	var known, unknown float32
	for i := 0; i < len(doc.Tokens) && known+unknown < plenty; i++ {
		token := doc.Tokens[i].Text
		if !Plain(token) {
			continue
		}
		if casing := l.Find(learn.Name(token)).Casing; casing != Unseen && casing != Upper {
			known += float32(utf8.RuneCountInString(token))
		} else {
			unknown += float32(len(token)) // in bytes, as a script of wide characters says more in fewer
		}
	}
	return unknown >= enough && known < (known+unknown)*l.coverage/2
}
