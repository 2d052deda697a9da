package explorer

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"tenor/shared/message"
)

type story struct {
	Title, Text, Source, URL                         string
	PublishedAt                                      time.Time
	DateOnly, TimeMissing, CutShort, UnknownLanguage bool
	Model                                            string
	IsCorrection                                     bool
	CopyOf                                           string
}

type verdict struct {
	ID, Name, Ticker string
	Role             message.Role
	Relevance        float64
	Sentiment        message.Sentiment
	Score            float64
}

// mark is a name, scope or expression of one entity. Its offsets count code points.
type mark struct {
	EntityID   string
	Field      message.Field
	Start, End int
	Kind       string
	Sentiment  message.Sentiment
	// Entity is a place in the article's verdicts.
	Entity int `db:"-"`
}

// piece is a run of words under the same marks, outermost first.
type piece struct {
	Text  string
	Marks []mark
}

// article is a story, stored or pasted, cut into pieces for highlighting.
type article struct {
	story
	Key        string // empty for a pasted story
	Verdicts   []verdict
	Head, Body []piece
}

func newArticle(key string, s story, verdicts []verdict, marks []mark) *article {
	places := map[string]int{}
	for i, v := range verdicts {
		places[v.ID] = i
	}
	byField := map[message.Field][]mark{}
	for _, m := range marks {
		m.Entity = places[m.EntityID]
		byField[m.Field] = append(byField[m.Field], m)
	}
	return &article{s, key, verdicts, cut(s.Title, byField[message.Title]), cut(s.Text, byField[message.Text])}
}

func pastedArticle(analysed message.StorySentiment) *article {
	var verdicts []verdict
	var marks []mark
	for _, e := range analysed.Entities {
		verdicts = append(verdicts, verdict{e.ID, e.Name, e.Ticker, e.Role, e.Relevance, e.Sentiment, e.Score})
		for _, m := range e.Mentions {
			marks = append(marks, mark{EntityID: e.ID, Field: m.Field, Start: m.Start, End: m.End, Kind: "name"},
				mark{EntityID: e.ID, Field: m.Field, Start: m.Scope.Start, End: m.Scope.End, Kind: "scope", Sentiment: m.Sentiment})
		}
		for _, x := range e.Expressions {
			marks = append(marks, mark{EntityID: e.ID, Field: x.Field, Start: x.Start, End: x.End, Kind: "expression", Sentiment: x.Sentiment})
		}
	}
	slices.SortStableFunc(verdicts, func(a, b verdict) int { return cmp.Compare(b.Relevance, a.Relevance) })
	return newArticle("", story{Title: analysed.Title, Text: analysed.Text, UnknownLanguage: analysed.UnknownLanguage, Model: analysed.Model}, verdicts, marks)
}

// Link is the story's address, if it is one of the web.
func (a *article) Link() string {
	if strings.HasPrefix(a.URL, "https://") || strings.HasPrefix(a.URL, "http://") {
		return a.URL
	}
	return ""
}

var nesting = map[string]int{"scope": 0, "expression": 1, "name": 2}

// cut splits text wherever a mark starts or ends, since marks overlap and elements cannot.
func cut(text string, marks []mark) []piece {
	letters := []rune(text)
	edges := []int{0, len(letters)}
	for _, m := range marks {
		edges = append(edges, min(m.Start, len(letters)), min(m.End, len(letters))) // a purged text keeps its marks
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	slices.SortFunc(marks, func(a, b mark) int { return cmp.Compare(a.Start, b.Start) })

	var pieces []piece
	var open []mark
	for i, start := range edges[:len(edges)-1] {
		for len(marks) > 0 && marks[0].Start <= start {
			open, marks = append(open, marks[0]), marks[1:]
		}
		open = slices.DeleteFunc(open, func(m mark) bool { return m.End <= start })
		// The innermost shows, so the most relevant entity comes last.
		slices.SortFunc(open, func(a, b mark) int { return cmp.Or(nesting[a.Kind]-nesting[b.Kind], b.Entity-a.Entity) })
		pieces = append(pieces, piece{string(letters[start:edges[i+1]]), slices.Clone(open)})
	}
	return pieces
}
