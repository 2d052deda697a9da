// Package service runs the aggregate stage: from the story-sentiment topic into
// Postgres, and from there onto the entity-sentiment topic.
package service

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/errgroup"

	"tenor/services/aggregate/store"
	"tenor/shared/message"
	"tenor/shared/stage"
)

// Config is what aggregate reads from its environment.
type Config struct {
	DatabaseURL string `env:"DATABASE_URL,notEmpty" help:"Postgres 15 or later, as a URL or libpq connection string."`
	TextDays    int    `env:"TENOR_TEXT_RETENTION_DAYS" envDefault:"0" help:"Delete a story's title and text this many days after storing them. The numbers stay. 0 keeps text for ever."`
}

// Validate names a variable with a bad value.
func (c Config) Validate() error {
	if c.TextDays < 0 || c.TextDays > 36500 {
		return errors.New("TENOR_TEXT_RETENTION_DAYS must be from 0 to 36500")
	}
	db, err := store.Open(c.DatabaseURL)
	if err == nil {
		db.Close()
	}
	return err
}

// Run migrates the database and runs the stage until ctx ends; then it returns nil.
func Run(ctx context.Context, p *stage.Pipeline, config Config) error {
	db, err := store.Open(config.DatabaseURL)
	if err != nil {
		return err
	}
	defer db.Close()
	err = p.Retry(ctx, "reach Postgres", func(ctx context.Context) error { return classify(db.Migrate(ctx)) })
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		return err
	}

	s := sink{db: db, relay: newRelay(p, db), labels: prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "tenor_labels_total", Help: "Subjects of the stories handled, by sentiment.",
	}, []string{"sentiment"})}
	for _, sentiment := range message.Sentiments {
		s.labels.WithLabelValues(string(sentiment))
	}
	if err := p.Metrics.Register(s.labels); err != nil {
		return err
	}
	defer p.Metrics.Unregister(s.labels)

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return p.Sink(ctx, stage.Aggregate, s.store) })
	group.Go(func() error { s.relay.run(ctx); return nil })
	if config.TextDays > 0 {
		group.Go(func() error { expireTexts(ctx, p, db, time.Duration(config.TextDays)*24*time.Hour); return nil })
	}
	err = group.Wait()
	s.relay.finish(ctx)
	return err
}

// classify marks the start-up errors that mean a wrong setting rather than an outage.
func classify(err error) error {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		const credentials, noDatabase, privilegeOrSyntax, unsupported = "28", "3D", "42", "0A"
		switch refusal.Code[:2] {
		case credentials, noDatabase, privilegeOrSyntax, unsupported:
			return stage.Permanent(fmt.Errorf("DATABASE_URL: %w", refusal))
		}
	}
	return err
}

type sink struct {
	db     *store.Store
	relay  *relay
	labels *prometheus.CounterVec
}

func (s sink) store(ctx context.Context, records []stage.Record) (rejections []stage.Rejection, err error) {
	var stories []*message.StorySentiment
	var indexes []int
	for i, record := range records {
		if story, err := message.Decode[message.StorySentiment](record.Value); err != nil {
			rejections = append(rejections, stage.Rejection{Index: i, Err: err})
		} else {
			stories, indexes = append(stories, &story), append(indexes, i)
		}
	}
	refusals, err := s.db.Write(ctx, stories)
	if err != nil {
		return nil, err
	}
	s.relay.wake()
	for i, story := range stories {
		if refusals[i] != nil {
			rejections = append(rejections, stage.Rejection{Index: indexes[i], Err: refusals[i]})
			continue
		}
		for _, e := range story.Entities {
			if e.Role == message.Subject {
				s.labels.WithLabelValues(string(e.Sentiment)).Inc()
			}
		}
	}
	return rejections, nil
}

func expireTexts(ctx context.Context, p *stage.Pipeline, db *store.Store, age time.Duration) {
	for p.Retry(ctx, "delete old text", func(ctx context.Context) error { return db.ExpireTexts(ctx, age) }) == nil {
		select {
		case <-ctx.Done():
			return
		case <-time.After(10 * time.Minute):
		}
	}
}
