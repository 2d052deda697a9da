package stage

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

const (
	firstBackoff = 25 * time.Millisecond
	maxBackoff   = 2 * time.Second
	// quietFor keeps routine hiccups, such as a leader moving, out of the log.
	quietFor = time.Second
	logEvery = 30 * time.Second
)

type permanent struct{ error }

func (e permanent) Unwrap() error { return e.error }

// Permanent marks an error that waiting will not cure. Retry returns it at
// once; returned by a sink, it stops the stage.
func Permanent(err error) error { return permanent{err} }

func isPermanent(err error) bool { return errors.As(err, new(permanent)) }

// Retry calls attempt, backing off, until it succeeds, fails permanently or ctx
// ends. While it keeps failing, the service is not ready. The errors are
// logged, so they must hold no secret or story text. The action, such as
// "reach Postgres", is a metric's label.
func (p *Pipeline) Retry(ctx context.Context, action string, attempt func(context.Context) error) error {
	var (
		began  = time.Now()
		logged time.Time
		cause  error
	)
	for backoff := firstBackoff; ; backoff = min(2*backoff, maxBackoff) {
		err := attempt(ctx)
		if err == nil && !logged.IsZero() {
			p.Log.Info().Str("action", action).Dur("after_ms", time.Since(began)).Msg("recovered")
		}
		if err == nil || isPermanent(err) {
			return err
		}
		if ctx.Err() == nil {
			cause = err
			p.meters.errors.WithLabelValues(action).Inc()
			if time.Since(began) > quietFor && time.Since(logged) > logEvery {
				if logged.IsZero() {
					defer p.health.trouble("cannot " + action)()
				}
				p.Log.Error().Err(err).Msgf("cannot %s; still trying", action)
				logged = time.Now()
			}
		}
		if !pause(ctx, backoff/2+rand.N(backoff/2)) {
			if cause == nil {
				return fmt.Errorf("cannot %s: %w", action, ctx.Err())
			}
			return fmt.Errorf("cannot %s: %w (%w)", action, cause, ctx.Err())
		}
	}
}

// pause reports whether ctx outlasted the wait.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
