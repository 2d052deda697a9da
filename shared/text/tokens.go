package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// appendTokens splits s at white space and around punctuation, keeping whole
// the forms whose punctuation is part of them: "Inc.", "U.S.", "AT&T",
// "Amazon.com", "$4.7bn", "$AAPL", "<BA.N>" and links.
func appendTokens(tokens []Token, s string) []Token {
	var point int32
	for i := 0; i < len(s); {
		r, size := runeAt(s, i)
		if isSpace(r) {
			i += size
			point++
			continue
		}
		end := tokenEnd(s, i, r, size)
		length := int32(utf8.RuneCountInString(s[i:end]))
		tokens = append(tokens, Token{Text: s[i:end], Start: point, End: point + length, offset: int32(i)})
		i, point = end, point+length
	}
	return tokens
}

// tokenEnd returns where the token that starts at byte i, with rune r, ends.
func tokenEnd(s string, i int, r rune, size int) int {
	if isWordy(r) {
		return wordEnd(s, i)
	}
	after := i + size
	next, nextSize := runeAt(s, after)
	switch {
	case (r == '@' || r == '#' || r == '$') && unicode.IsLetter(next),
		unicode.Is(unicode.Sc, r) && isDigit(next):
		return wordEnd(s, after)
	case r == '<':
		if n := instrumentCode(s[after:]); n > 0 {
			return after + n
		}
	case isApostrophe(r) && (next == 's' || next == 'S') && i > 0 && s[i-1] != ' ':
		if following, _ := runeAt(s, after+nextSize); !isWordy(following) {
			return after + nextSize
		}
	case r == '.' || r == '-' || r == '!' || r == '?' || r == '*' || r == '_' || r == '=':
		for after < len(s) && s[after] == s[i] {
			after++
		}
	}
	return after
}

// wordEnd returns the end of the word that starts at byte start.
func wordEnd(s string, start int) int {
	i, part := start, start // part is where the letters after the last joining mark begin
	for {
		for i < len(s) && s[i] < utf8.RuneSelf && asciiWordy[s[i]] {
			i++
		}
		r, size := runeAt(s, i)
		if r == ' ' {
			return i
		}
		if isWordy(r) {
			i += size
			continue
		}
		if r == ':' && strings.HasPrefix(s[i:], "://") {
			return linkEnd(s, i)
		}
		if !joins(s[part:i], r, s[i+size:]) {
			if r == '.' && takesPeriod(s[start:i], s[i+1:]) {
				i++
			}
			return i
		}
		i += size
		part = i
	}
}

// joins reports whether a mark holds the letters before it and the text after it in one word.
func joins(before string, mark rune, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, size := runeAt(after, 0)
	if !isWordy(next) {
		return false
	}
	second, _ := runeAt(after, size)
	switch {
	case mark == ',' || mark == ':':
		return isDigit(last) && isDigit(next)
	case mark == '&':
		return unicode.IsUpper(last) && unicode.IsUpper(next)
	case mark == '_':
		return true
	case mark == '.':
		// "sales.The" is two sentences that lost their space; "Amazon.com" and "BRK.B" are words.
		return !unicode.IsUpper(next) || !unicode.IsLower(second) && !unicode.IsLower(last) || second == '.'
	case isApostrophe(mark):
		return next != 's' && next != 'S' || isWordy(second) // the possessive is a token of its own
	}
	return false
}

// linkEnd returns the end of a link, less the punctuation of the sentence around it.
func linkEnd(s string, i int) int {
	rest := s[i:]
	if n := strings.IndexFunc(rest, isSpace); n >= 0 {
		rest = rest[:n]
	}
	return i + len(strings.TrimRight(rest, `.,;!?)]>"'”’`))
}

// instrumentCode returns the length of the code and bracket that s opens with, as in "BA.N>", or 0.
func instrumentCode(s string) int {
	const longest = 16
	code, _, closed := strings.Cut(s[:min(len(s), longest)], ">")
	foreign := func(r rune) bool { return !isWordy(r) && !strings.ContainsRune(".=_-^", r) }
	if !closed || !strings.ContainsAny(code, ".=") || strings.ContainsFunc(code, foreign) {
		return 0
	}
	return len(code) + 1
}

// runeAt returns the rune at byte i, or a space of no size past the end.
func runeAt(s string, i int) (rune, int) {
	if i >= len(s) {
		return ' ', 0
	}
	return utf8.DecodeRuneInString(s[i:])
}

var asciiWordy = func() (wordy [utf8.RuneSelf]bool) {
	for r := range rune(utf8.RuneSelf) {
		wordy[r] = unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	return wordy
}()

func isWordy(r rune) bool {
	if r < utf8.RuneSelf {
		return asciiWordy[r]
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.M)
}

func isDigit(r rune) bool      { return '0' <= r && r <= '9' }
func isApostrophe(r rune) bool { return r == '\'' || r == '’' }

// isSpace counts the zero-width space and the byte order mark, which web pages leave in text.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }
