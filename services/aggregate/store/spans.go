package store

import (
	"slices"
	"strconv"

	"tenor/shared/message"
)

// A label in a span is stored as its position in one of these lists, from 1. The views have the same lists.
var (
	fields     = []message.Field{message.Title, message.Text}
	sentiments = message.Sentiments[:]
	kinds      = []message.Kind{message.Name, message.Ticker, message.Nominal, message.Pronoun}
)

func code[T comparable](list []T, label T) int { return slices.Index(list, label) + 1 }

// matrix is the text of a two-dimensional array, which unnest cannot take in any other form.
type matrix []byte

func (m matrix) with(row ...int) matrix {
	if len(m) > 0 {
		m = append(m, ',')
	}
	separator := byte('{')
	for _, n := range row {
		m, separator = strconv.AppendInt(append(m, separator), int64(n), 10), ','
	}
	return append(m, '}')
}

func (m matrix) String() string { return "{" + string(m) + "}" }

func mentionRows(mentions []message.Mention) string {
	var rows matrix
	for _, m := range mentions {
		rows = rows.with(code(fields, m.Field), m.Start, m.End, code(sentiments, m.Sentiment), code(kinds, m.Kind), m.Scope.Start, m.Scope.End)
	}
	return rows.String()
}

func expressionRows(expressions []message.Expression) string {
	var rows matrix
	for _, x := range expressions {
		rows = rows.with(code(fields, x.Field), x.Start, x.End, code(sentiments, x.Sentiment))
	}
	return rows.String()
}
