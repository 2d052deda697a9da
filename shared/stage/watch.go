package stage

import (
	"context"
	"time"
)

const (
	watchEvery = 5 * time.Second
	stallAfter = time.Minute
)

// watch measures the stage's lag from outside, as Kafka sees it, so that it
// also notices a handler that hangs and a partition that no copy reads.
func (p *Pipeline) watch(ctx context.Context, s Stage) {
	type mark struct {
		next  int64
		since time.Time
	}
	marks := map[int]mark{}
	for pause(ctx, watchEvery) {
		positions, err := p.Positions(ctx, s)
		if err != nil {
			continue // the readers report an outage
		}
		p.meters.lag.WithLabelValues(s.Name).Set(float64(positions.Behind()))
		if waiting, err := p.Waiting(ctx, s, positions); err == nil {
			p.meters.lagSeconds.WithLabelValues(s.Name).Set(waiting.Seconds())
		}
		stalled := 0
		for partition, at := range positions {
			if at.Next == at.End {
				delete(marks, partition)
			} else if m, ok := marks[partition]; !ok || m.next != at.Next {
				marks[partition] = mark{at.Next, time.Now()}
			} else if still := time.Since(m.since); still > stallAfter {
				stalled++
				if still%stallAfter < watchEvery {
					p.Log.Error().Str("stage", s.Name).Str("at", p.origin(s.From, partition, at.Next)).
						Int64("behind", at.End-at.Next).Msgf("partition stalled for %s", still.Round(time.Second))
				}
			}
		}
		p.meters.stalled.WithLabelValues(s.Name).Set(float64(stalled))
	}
}
