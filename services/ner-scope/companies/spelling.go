package companies

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"tenor/shared/text"
)

var (
	legalForms = NewWordSet(`inc corp co cos ltd llc llp lp lllp plc ag sa nv bv se spa srl gmbh kgaa kg ab asa oyj oy
		pte pty pvt bhd tbk kk sab cv pjsc oao pao ojsc jsc pbc ulc publ`)
	// Groupings say how a company is arranged. Writers drop them as readily as legal forms.
	groupings = NewWordSet(`holdings group groupe grp`)
	// Descriptors say what it does. Writers drop them once the name is known.
	descriptors = NewWordSet(`international global worldwide industries industrial enterprises technologies technology tech
		systems solutions services software networks communications telecom wireless semiconductor semiconductors
		electronics instruments devices labs laboratories pharmaceuticals pharmaceutical pharma biopharma
		biopharmaceuticals therapeutics biotherapeutics biosciences bioscience biotechnology biotech biologics
		sciences lifesciences scientific genetics genomics diagnostics oncology medical health healthcare energy
		petroleum resources minerals mining mines midstream exploration offshore drilling power financial bancorp
		bancorporation bancshares bankshares capital partners management investments investment advisors
		associates securities markets research insurance realty properties trust reit motor motors automotive
		airlines airways aerospace brands foods stores restaurants resorts hotels entertainment media interactive
		platforms products materials chemical chemicals logistics manufacturing`)
	// Connectors are the lower-case words that a name may hold.
	connectors = text.Words(`of and the for in on at de du des del da do di la le y et van von der und n`)
)

// IsLegalForm reports whether a word is one such as "Inc." or "S.A.".
func IsLegalForm(word string) bool { return legalForms.Has(word) }

// IsDescriptor reports whether a word is one such as "Holdings" or "Pharmaceuticals".
func IsDescriptor(word string) bool {
	key := WordKey(word)
	return descriptors[key] || groupings[key]
}

// IsPossessive reports whether a token is "'s".
func IsPossessive(token string) bool {
	return token == "'s" || token == "’s" || token == "'S" || token == "’S"
}

// IsCapitalised reports whether a word has a capital, as "Intel", "eBay" and "3M" do.
func IsCapitalised(word string) bool {
	for _, r := range word {
		if 'a' <= r && r <= 'z' {
			continue
		}
		if unicode.IsUpper(r) {
			return true
		}
	}
	return false
}

// InCapitals reports whether some words have no lower-case letter.
func InCapitals(name []text.Token) bool {
	for i := range name {
		if strings.ContainsFunc(name[i].Text, unicode.IsLower) {
			return false
		}
	}
	return true
}

// Tokens splits a name as it would be split in a story.
func Tokens(name string) []text.Token { return text.Split(name, "").Tokens }

// WithoutArticle drops the "The" that a name opens with.
func WithoutArticle(name []text.Token) []text.Token {
	if len(name) > 1 && strings.EqualFold(name[0].Text, "the") && WordKey(name[1].Text) != emptyKey {
		return name[1:]
	}
	return name
}

// WithoutLegalForm turns "JPMorgan Chase & Co." into "JPMorgan Chase".
func WithoutLegalForm(name []text.Token) []text.Token {
	return trimEnd(name, func(key Key) bool { return legalForms[key] })
}

// Core turns "Goldman Sachs Group, Inc." into "Goldman Sachs".
func Core(name []text.Token) []text.Token {
	return trimEnd(name, func(key Key) bool { return legalForms[key] || groupings[key] })
}

// Stem turns "Coherus BioSciences, Inc." into "Coherus".
func Stem(name []text.Token) []text.Token {
	return trimEnd(name, func(key Key) bool { return legalForms[key] || groupings[key] || descriptors[key] })
}

var ampersand, spanishOf = WordKey("&"), WordKey("de")

// trimEnd drops a name's last words, and the punctuation and "&" that they leave behind.
func trimEnd(name []text.Token, drop func(Key) bool) []text.Token {
	for len(name) > 1 {
		key := WordKey(name[len(name)-1].Text)
		if key != emptyKey && key != ampersand && key != spanishOf && !drop(key) {
			break
		}
		name = name[:len(name)-1]
	}
	return name
}

// LegalFormEnd returns where the legal forms that follow a name, from token i on, end.
func LegalFormEnd(tokens []text.Token, i int) int {
	for {
		next := i
		if next < len(tokens) && (tokens[next].Text == "," || tokens[next].Text == "&") {
			next++
		}
		if next == len(tokens) || !IsLegalForm(tokens[next].Text) {
			return i
		}
		word := tokens[next].Text
		hyphenated := next+1 < len(tokens) && tokens[next+1].Text == "-" && tokens[next+1].Start == tokens[next].End
		listed := next > i && tokens[i].Text == "," && len(word) == 2 && word != "LP"        // "Apple, AB InBev"
		if !IsCapitalised(word) && word != "plc" || listed || hyphenated && len(word) == 2 { // "Co-Founder"
			return i
		}
		i = next + 1
	}
}

// Resembles reports whether two names could be one company's: they open alike,
// or one is the other's initials.
func Resembles(a, b []text.Token) bool {
	a, b = Core(WithoutArticle(a)), Core(WithoutArticle(b))
	return opens(a[:1], b) || opens(b[:1], a) || Initials(a) == KeyOf(b) || Initials(b) == KeyOf(a)
}

// opens reports whether a name's letters start with a word's.
func opens(word, name []text.Token) bool {
	var wordBuffer, nameBuffer [64]byte
	start, whole := appendFolded(wordBuffer[:0], word[0].Text), nameBuffer[:0]
	for i := 0; i < len(name) && len(whole) < len(start); i++ {
		whole = appendFolded(whole, name[i].Text)
	}
	return bytes.HasPrefix(whole, start) && (len(start) > 2 || len(whole) == len(start))
}

// Initials returns the key of a name's acronym: that of "P&G" for "Procter & Gamble".
func Initials(name []text.Token) Key {
	key := emptyKey
	for _, token := range name {
		if _, size := utf8.DecodeRuneInString(token.Text); token.Text == "&" || IsCapitalised(token.Text[:size]) {
			key = key.With(token.Text[:size])
		}
	}
	return key
}

// NameID returns the id of a company that has no number, which is made from its name.
func NameID(name []text.Token) string { return "company:" + Slug(Core(WithoutArticle(name))) }
