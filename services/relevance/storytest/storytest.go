// Package storytest builds the relevance stage's input from marked-up text.
package storytest

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"tenor/services/relevance/story"
	"tenor/shared/message"
)

var mark = regexp.MustCompile(`\[([^\]|]+)(?:\|([^\]]+))?\]|\{([+-])([^}]+)\}`)

// Mentions reads a title and text in which [Acme] is a name, [the firm|Acme] and [both|Acme,Zenith]
// are other references, [drug:Zorin] names another type than a company, and {+rose} and {-fell} are expressions.
func Mentions(title, text string) message.Mentions {
	var m message.Mentions
	m.Schema, m.Key, m.Model = message.Schema, "key", "tagger"
	m.Title, m.Text = read(&m, message.Title, title), read(&m, message.Text, text)
	return m
}

// Story lays a message over its tokens.
func Story(t testing.TB, m message.Mentions) *story.Story {
	t.Helper()
	s, err := story.New(&m)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func read(m *message.Mentions, field message.Field, marked string) string {
	var plain strings.Builder
	length := 0
	write := func(words string) message.Span {
		plain.WriteString(words)
		start := length
		length += utf8.RuneCountInString(words)
		return message.Span{Field: field, Start: start, End: length, Text: words}
	}
	for _, between := range mark.Split(marked, -1) {
		write(between)
		marked = marked[len(between):]
		found := mark.FindStringSubmatch(marked)
		if found == nil {
			break
		}
		marked = marked[len(found[0]):]
		words, referents, sign := found[1]+found[4], found[2], found[3]
		switch {
		case sign != "":
			sentiment := map[string]message.Sentiment{"+": message.Positive, "-": message.Negative}[sign]
			m.Expressions = append(m.Expressions, message.Expression{Span: write(words), Sentiment: sentiment, Confidence: 0.9})
		case referents != "":
			span := write(words)
			for name := range strings.SplitSeq(referents, ",") {
				add(m, message.Company, name, message.Mention{Span: span, Kind: message.Nominal})
			}
		default:
			kind, name, typed := strings.Cut(words, ":")
			if !typed {
				kind, name = string(message.Company), words
			}
			add(m, message.Type(kind), name, message.Mention{Span: write(name), Kind: message.Name})
		}
	}
	return plain.String()
}

func add(m *message.Mentions, t message.Type, name string, mention message.Mention) {
	i := slices.IndexFunc(m.Entities, func(e message.Mentioned) bool { return e.Name == name })
	if i < 0 {
		i = len(m.Entities)
		m.Entities = append(m.Entities, message.Mentioned{ID: name, Type: t, Name: name})
	}
	m.Entities[i].Mentions = append(m.Entities[i].Mentions, mention)
}
