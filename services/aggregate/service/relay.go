package service

import (
	"context"
	"time"

	"tenor/services/aggregate/store"
	"tenor/shared/message"
	"tenor/shared/stage"
)

const (
	// pollInterval bounds the wait of changes that another process made, such as a rescore.
	pollInterval = 500 * time.Millisecond
	// restInterval lets the changes of several small writes share one trip.
	restInterval = 20 * time.Millisecond
	finishLimit  = 5 * time.Second
)

// relay moves the database's outbox onto the entity-sentiment topic.
type relay struct {
	pipeline *stage.Pipeline
	db       *store.Store
	woken    chan struct{}
}

func newRelay(p *stage.Pipeline, db *store.Store) *relay {
	return &relay{p, db, make(chan struct{}, 1)}
}

func (r *relay) wake() {
	select {
	case r.woken <- struct{}{}:
	default:
	}
}

func (r *relay) run(ctx context.Context) {
	for r.pipeline.Retry(ctx, "publish entity sentiment", r.drain) == nil {
		time.Sleep(restInterval)
		select {
		case <-ctx.Done():
			return
		case <-r.woken:
		case <-time.After(pollInterval):
		}
	}
}

// finish publishes what the last writes left, so that a clean stop leaves the topic complete.
func (r *relay) finish(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), finishLimit)
	defer cancel()
	if err := r.drain(ctx); err != nil {
		r.pipeline.Log.Warn().Err(err).Msg("some entity sentiment may wait in Postgres for the next aggregate to publish it")
	}
}

func (r *relay) drain(ctx context.Context) (err error) {
	for more := true; more && err == nil; {
		more, err = r.step(ctx)
	}
	return err
}

func (r *relay) step(ctx context.Context) (more bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, store.PublishLimit)
	defer cancel()
	return r.db.Relay(ctx, func(changes []message.EntitySentiment) error {
		records := make([]stage.Record, len(changes))
		for i := range changes {
			value, err := message.Encode(&changes[i])
			if err != nil {
				return err
			}
			records[i] = stage.Record{Key: []byte(changes[i].EntityID), Value: value}
		}
		return r.pipeline.Write(ctx, message.TopicEntitySentiment, records...)
	})
}
