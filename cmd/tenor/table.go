package main

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"tenor/shared/message"
)

// renderTable shows a story to a person: its entities, the most relevant first, with the words behind each verdict.
func renderTable(story message.StorySentiment) ([]byte, error) {
	var out bytes.Buffer
	out.WriteString(shorten(cmp.Or(story.Title, story.Text, story.ID), 110) + "\n")
	switch {
	case story.Retracted:
		out.WriteString("  retracted\n")
	case story.UnknownLanguage:
		out.WriteString("  not scored: the model does not know its language\n")
	case len(story.Entities) == 0:
		out.WriteString("  no entities\n")
	}
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	slices.SortStableFunc(story.Entities, func(a, b message.Entity) int { return cmp.Compare(b.Relevance, a.Relevance) })
	for _, e := range story.Entities {
		place := string(e.Focus)
		if e.Role != message.Subject {
			place = string(e.Role)
		}
		_, _ = fmt.Fprintf(table, "  %s\t%s\t%s\t%s\t%+.2f\t%s\n", // Flush reports errors
			shorten(e.Name, 28), printable(cmp.Or(e.Ticker, string(e.Type))), place, e.Sentiment, e.Score, shorten(evidence(story.Story, e), 64))
	}
	err := table.Flush()
	return append(out.Bytes(), '\n'), err
}

// evidence quotes an entity's expressions, those that agree with its verdict first, or else a scope that does.
func evidence(story message.Story, e message.Entity) string {
	var agreeing, others []string
	for _, x := range e.Expressions {
		quote := map[message.Sentiment]string{message.Positive: "+", message.Negative: "−"}[x.Sentiment] + x.Text
		if x.Sentiment == e.Sentiment {
			agreeing = append(agreeing, quote)
		} else {
			others = append(others, quote)
		}
	}
	scoped := slices.IndexFunc(e.Mentions, func(m message.Mention) bool { return m.Sentiment == e.Sentiment })
	if len(agreeing) == 0 && scoped >= 0 && e.Sentiment != message.Neutral {
		m, words := e.Mentions[scoped], story.Text
		if m.Field == message.Title {
			words = story.Title
		}
		agreeing = append(agreeing, "["+string([]rune(words)[m.Scope.Start:m.Scope.End])+"]")
	}
	return strings.Join(append(agreeing, others...), "; ")
}
