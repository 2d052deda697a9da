package storetest

import (
	"strings"
	"time"
	"unicode/utf8"

	"tenor/shared/message"
)

// Noon is when a story is published and received, unless a test says otherwise. It is a Tuesday.
var Noon = time.Date(2026, 3, 3, 12, 0, 0, 0, time.UTC)

// Story stands in for the language stages: it accepts a story as ingest would, and
// gives it the entities, each found where the story first has its name and expressions.
func Story(s message.Story, entities ...message.Entity) *message.StorySentiment {
	if s.Source == "" {
		s.Source = "wire"
	}
	if s.PublishedAt.IsZero() && !s.TimeMissing {
		s.PublishedAt = Noon
	}
	received := s.ReceivedAt
	if received.IsZero() {
		received = s.PublishedAt
	}
	s, err := message.Accept(s, received)
	if err != nil {
		panic(err)
	}
	analysed := &message.StorySentiment{Story: s, Model: "first"}
	for _, e := range entities {
		quoted := e.Expressions
		e.Mentions, e.Expressions = nil, nil
		for _, span := range find(s, e.Name) {
			e.Mentions = append(e.Mentions, message.Mention{Span: span, Kind: message.Name})
		}
		for _, x := range quoted {
			x.Span = find(s, x.Text)[0]
			e.Expressions = append(e.Expressions, x)
		}
		analysed.Entities = append(analysed.Entities, e)
	}
	return analysed
}

func find(s message.Story, words string) (spans []message.Span) {
	for i, field := range []message.Field{message.Title, message.Text} {
		if before, _, found := strings.Cut([]string{s.Title, s.Text}[i], words); found {
			start := utf8.RuneCountInString(before)
			spans = append(spans, message.Span{Field: field, Start: start, End: start + utf8.RuneCountInString(words), Text: words})
		}
	}
	return spans
}

// Company is a story's main subject, with the sentiment of its score. Its ticker is its name in capitals.
func Company(name string, score float64, expressions ...string) message.Entity {
	e := message.Entity{
		ID: "name:" + strings.ToLower(name), Type: message.Company, Name: name, Ticker: strings.ToUpper(name),
		Role: message.Subject, Focus: message.Main, Relevance: 1, Sentiment: message.Neutral, Score: score,
		Probabilities: message.Probabilities{Positive: max(score, 0), Neutral: 1 - max(score, -score), Negative: max(-score, 0)},
	}
	if score > 0 {
		e.Sentiment = message.Positive
	} else if score < 0 {
		e.Sentiment = message.Negative
	}
	for _, words := range expressions {
		e.Expressions = append(e.Expressions, message.Expression{Text: words, Sentiment: e.Sentiment})
	}
	return e
}
