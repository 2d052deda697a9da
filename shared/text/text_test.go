package text_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"tenor/shared/message"
	"tenor/shared/text"
)

func TestTokens(t *testing.T) {
	for words, want := range map[string]string{
		"Apple Inc. of the U.S. paid $4.7bn.":        "Apple|Inc.|of|the|U.S.|paid|$4.7bn|.",
		"$AAPL and Boeing <BA.N>, <.SPX>, <EUR=>":    "$AAPL|and|Boeing|<BA.N>|,|<.SPX>|,|<EUR=>",
		"a <b> tag and 3 < 4":                        "a|<|b|>|tag|and|3|<|4",
		"AT&T's and Lowe’s didn't; O'Reilly's did":   "AT&T|'s|and|Lowe|’s|didn't|;|O'Reilly|'s|did",
		"Amazon.com (NYSE: BRK.B) rose 1,200.5%":     "Amazon.com|(|NYSE|:|BRK.B|)|rose|1,200.5|%",
		"It holds BRK.B.":                            "It|holds|BRK.B|.",
		"Sales fell.The end... at 4:30 p.m. -- done": "Sales|fell|.|The|end|...|at|4:30|p.m.|--|done",
		"See https://example.com/a?b=1).":            "See|https://example.com/a?b=1|)|.",
		"¡Telefónica S.A. ganó €3.000!":              "¡|Telefónica|S.A.|ganó|€3.000|!",
		"Seattle-based J.P. Morgan\u00a0Co.":         "Seattle|-|based|J.P.|Morgan|Co.",
	} {
		var got []string
		for _, token := range text.Split("", words).Tokens {
			got = append(got, token.Text)
		}
		if got := strings.Join(got, "|"); got != want {
			t.Errorf("%q\n got %s\nwant %s", words, got, want)
		}
	}
}

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		{"Acme Inc. Chief Executive Mr. Roe spoke on Jan. 5.", "Shares fell."},
		{"It sued Acme Corp.", "The U.S. Treasury said no."},
		{`"Is it over?" he asked.`, `"It is."`, "eBay rose."},
		{"Yahoo! Finance ranked it No. 1 (of ten).", "Really!?", "Yes."},
		{"The answer was No.", "The deal died."},
	} {
		doc := text.Split("", strings.Join(want, " "))
		var got []string
		for _, s := range doc.Sentences {
			got = append(got, doc.Span(s.Range).Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestParagraphs(t *testing.T) {
	const wrapped = "The company said on Monday that it had agreed to sell its unit to\nAcme for cash."
	doc := text.Split("Title", "One. Two.\r\n\r\nA heading\nThree.\n"+wrapped)
	var got []int
	for _, s := range doc.Sentences {
		got = append(got, s.Paragraph)
	}
	if want := []int{0, 1, 1, 2, 3, 4}; !slices.Equal(got, want) {
		t.Errorf("paragraphs %v, want %v", got, want)
	}
}

func TestAnEndlessSentenceIsSplit(t *testing.T) {
	doc := text.Split("", strings.Repeat("and on ", text.MaxSentence))
	if len(doc.Sentences) != 2 {
		t.Errorf("%d sentences, want 2", len(doc.Sentences))
	}
}

func FuzzSplitLosesNothing(f *testing.F) {
	f.Add("Acme’s Q3 😀", "U.S.A.. <BA.N $ 4. a.b. é.É. x://\n\n's'S\ufeff…")
	f.Add("", ".a.B.\xff<a.b>")
	f.Fuzz(func(t *testing.T, title, body string) {
		doc := text.Split(title, body)
		if !utf8.ValidString(title) || !utf8.ValidString(body) {
			return
		}
		left := map[message.Field][]rune{message.Title: []rune(title), message.Text: []rune(body)}
		next := 0
		for _, s := range doc.Sentences {
			if s.From != next || s.Len() < 1 || s.Len() > text.MaxSentence {
				t.Fatalf("sentence %v after token %d", s, next)
			}
			for ; next < s.To; next++ {
				one := text.Range{From: next, To: next + 1}
				span := doc.Span(one)
				letters := left[span.Field][span.Start:span.End]
				if string(letters) != doc.Tokens[next].Text || span.Text != string(letters) || doc.Locate(span) != one {
					t.Fatalf("token %q has span %v", doc.Tokens[next].Text, span)
				}
				copy(letters, []rune(strings.Repeat(" ", len(letters))))
			}
		}
		for _, r := range slices.Concat(left[message.Title], left[message.Text]) {
			if !unicode.IsSpace(r) && r != '\u200b' && r != '\ufeff' {
				t.Fatalf("%q is in no token", r)
			}
		}
	})
}
