package companies

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"tenor/shared/text"
)

// Key is the hash of a name's letters and digits. It ignores case, accents,
// spaces and punctuation, so "Wal-Mart" is "WALMART" and "J.P. Morgan" is
// "JPMorgan", and it reads "Corporation" as "Corp" and "and" as "&".
type Key uint64

// The hash is FNV-1a, which can be extended a word at a time.
const (
	emptyKey Key = 14695981039346656037
	keyPrime Key = 1099511628211
)

func (k Key) withByte(b byte) Key { return (k ^ Key(b)) * keyPrime }

func (k Key) withBytes(s string) Key {
	for i := range len(s) {
		k = k.withByte(s[i])
	}
	return k
}

// With returns the key of the name that has one more word.
func (k Key) With(word string) Key {
	var buffer [32]byte
	folded := appendFolded(buffer[:0], word)
	if short := abbreviation(folded); short != "" {
		return k.withBytes(short)
	}
	for _, b := range folded {
		k = k.withByte(b)
	}
	return k
}

// WordKey returns the key of a name of one word.
func WordKey(word string) Key { return emptyKey.With(word) }

// KeyOf returns the key of a name.
func KeyOf(name []text.Token) Key {
	key := emptyKey
	for i := range name {
		key = key.With(name[i].Text)
	}
	return key
}

func tickerKey(symbol string) Key { return emptyKey.withByte('$').withBytes(Symbol(symbol)) }
func idKey(id string) Key         { return emptyKey.withByte('#').withBytes(id) }

var shareClassMarks = strings.NewReplacer("-", ".", "/", ".")

// Symbol returns the one spelling of a ticker: "brk-b" and "BRK/B" are "BRK.B".
func Symbol(ticker string) string { return shareClassMarks.Replace(strings.ToUpper(ticker)) }

// appendFolded appends a word's letters and digits, in lower case and without accents.
func appendFolded(folded []byte, word string) []byte {
	for i := range len(word) {
		switch b := word[i]; {
		case 'a' <= b && b <= 'z' || '0' <= b && b <= '9' || b == '&':
			folded = append(folded, b)
		case 'A' <= b && b <= 'Z':
			folded = append(folded, b-'A'+'a')
		case b >= utf8.RuneSelf:
			for _, r := range norm.NFD.String(word[i:]) {
				if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '&' {
					folded = utf8.AppendRune(folded, unicode.ToLower(r))
				}
			}
			return folded
		}
	}
	return folded
}

func abbreviation(folded []byte) string {
	switch string(folded) {
	case "and":
		return "&"
	case "corporation":
		return "corp"
	case "incorporated":
		return "inc"
	case "company":
		return "co"
	case "companies":
		return "cos"
	case "limited":
		return "ltd"
	case "international":
		return "intl"
	case "holdings", "holding", "hldgs":
		return "hldg"
	case "brothers":
		return "bros"
	}
	return ""
}

// Slug returns a name as it appears in an id, such as "societe-generale".
func Slug(name []text.Token) string {
	var slug []byte
	for _, token := range name {
		word := appendFolded(nil, token.Text)
		if len(word) > 0 && len(slug) > 0 && !IsPossessive(token.Text) {
			slug = append(slug, '-')
		}
		slug = append(slug, word...)
	}
	return strings.ReplaceAll(string(slug), "&", "and")
}

// WordSet is a set of words that, like a Key, ignores case and punctuation.
type WordSet map[Key]bool

// NewWordSet returns the set of the space-separated words in a list.
func NewWordSet(list string) WordSet {
	set := WordSet{}
	for word := range strings.FieldsSeq(list) {
		set[WordKey(word)] = true
	}
	return set
}

// Has reports whether a word is in the set.
func (s WordSet) Has(word string) bool { return s[WordKey(word)] }
