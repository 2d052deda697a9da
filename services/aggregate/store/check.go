package store

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"tenor/shared/message"
)

const (
	clockSkew = 24 * time.Hour
	// maxLabelBytes keeps a record of the entity topic under Kafka's limit, however it is escaped.
	maxLabelBytes = message.MaxBytes / 8
)

// check refuses a message that would put a wrong value in the views, or jam the
// outbox. What Postgres refuses by itself, such as a NUL character, is left to it.
func check(s *message.StorySentiment) error {
	switch {
	case s.Schema != message.Schema:
		return fmt.Errorf("schema is %d, not %d", s.Schema, message.Schema)
	case s.Key == "" || s.Revision == "" || s.Model == "":
		return errors.New("key, revision or model is missing")
	case strings.Contains(s.Key, "~"):
		return errors.New("key has a tilde")
	case s.PublishedAt.IsZero() || s.ReceivedAt.IsZero():
		return errors.New("published_at or received_at is missing")
	}
	now := time.Now().Add(clockSkew)
	if err := cmp.Or(message.CheckTime("published_at", s.PublishedAt, now), message.CheckTime("updated_at", s.UpdatedAt, now),
		message.CheckTime("received_at", s.ReceivedAt, now)); err != nil {
		return err
	}
	labels := len(s.Revision) + len(s.Model) + len(s.ID) + len(s.Source)
	seen := make(map[string]bool, len(s.Entities))
	for i := range s.Entities {
		e := &s.Entities[i]
		if seen[e.ID] {
			return fmt.Errorf("entity %d repeats an id", i)
		}
		seen[e.ID] = true
		if labels+len(e.ID)+len(e.Type)+len(e.Name)+len(e.Ticker)+len(e.Sector) > maxLabelBytes {
			return fmt.Errorf("entity %d: its names and the story's come to over %d bytes", i, maxLabelBytes)
		}
		if err := checkEntity(e); err != nil {
			return fmt.Errorf("entity %d: %w", i, err)
		}
	}
	return nil
}

func checkEntity(e *message.Entity) error {
	p := e.Probabilities
	switch {
	case e.ID == "" || e.Name == "" || e.Type == "":
		return errors.New("id, name or type is missing")
	case !slices.Contains([]message.Role{message.Subject, message.Source, message.Boilerplate}, e.Role):
		return errors.New("unknown role")
	case !slices.Contains([]message.Focus{message.Main, message.Related, message.Few, message.Minor}, e.Focus):
		return errors.New("unknown focus")
	case !slices.Contains(sentiments, e.Sentiment):
		return errors.New("unknown sentiment")
	case !inUnitRange(e.Relevance, math.Abs(e.Score), p.Positive, p.Neutral, p.Negative):
		return errors.New("relevance, score or a probability is out of range")
	}
	for _, m := range e.Mentions {
		if !isSpan(m.Span) || m.Scope.Start < 0 || m.Scope.End < m.Scope.Start {
			return errors.New("a mention's span or scope is not one")
		}
	}
	for _, x := range e.Expressions {
		if !isSpan(x.Span) || !slices.Contains(sentiments, x.Sentiment) {
			return errors.New("an expression has no span or no sentiment")
		}
	}
	return nil
}

func inUnitRange(values ...float64) bool {
	const rounding = 1e-6
	return slices.Min(values) >= 0 && slices.Max(values) <= 1+rounding // false for NaN too
}

func isSpan(s message.Span) bool {
	return slices.Contains(fields, s.Field) && 0 <= s.Start && s.Start <= s.End && s.End <= message.MaxBytes
}
