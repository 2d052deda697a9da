package stage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/segmentio/kafka-go"

	"tenor/shared/message"
)

// cursor is a stage's place in one partition. It never skips an offset silently.
type cursor struct {
	*Pipeline
	stage     Stage
	partition int
	offset    int64

	last    *Record   // the latest record read, without its value
	checked time.Time // when the log was last known to be the one that held it
}

// advance returns the next records, waiting out any outage.
func (c *cursor) advance(ctx context.Context) (fetched, error) {
	var out fetched
	err := c.Retry(ctx, "read "+c.Name(c.stage.From), func(ctx context.Context) (err error) {
		if out, err = c.try(ctx); err != nil {
			c.checked = time.Time{}
		}
		return err
	})
	return out, err
}

func (c *cursor) try(ctx context.Context) (fetched, error) {
	// A topic that was replaced and refilled while we looked away has our offset too.
	if c.last != nil && time.Since(c.checked) > time.Second {
		same, err := c.sameLog(ctx)
		if err != nil {
			return fetched{}, err
		}
		if !same {
			return c.restart(ctx)
		}
	}
	out, err := c.fetch(ctx, c.stage.From, c.partition, c.offset, fetchBytes)
	if errors.Is(err, kafka.OffsetOutOfRange) {
		return c.restart(ctx)
	}
	if err != nil {
		return fetched{}, err
	}
	c.offset, c.checked = out.next, time.Now()
	if n := len(out.records); n > 0 {
		last := out.records[n-1]
		last.Value = nil
		c.last = &last
	}
	return out, nil
}

func (c *cursor) sameLog(ctx context.Context) (bool, error) {
	again, err := c.fetch(ctx, c.stage.From, c.partition, c.last.Offset, 1)
	if errors.Is(err, kafka.OffsetOutOfRange) {
		return true, nil // no evidence either way; the next fetch will tell
	}
	if err != nil || len(again.records) == 0 || again.records[0].Offset != c.last.Offset {
		return true, err
	}
	return again.records[0].Time.Equal(c.last.Time) && bytes.Equal(again.records[0].Key, c.last.Key), nil
}

// restart moves to the start of a log that no longer holds the cursor's place,
// after recording the loss in the log, the metrics and the dead letters.
func (c *cursor) restart(ctx context.Context) (fetched, error) {
	extents, err := c.extents(ctx, c.stage.From, c.partition)
	if err != nil {
		return fetched{}, err
	}
	first := extents[0].first
	reason := "offsets lost: the topic was recreated or truncated, so records not yet read may be gone"
	if c.offset < first {
		reason = fmt.Sprintf("offsets lost: %d records were deleted before they were read", first-c.offset)
	}
	origin := c.origin(c.stage.From, c.partition, c.offset)
	if err := c.Refuse(ctx, message.DeadLetter{Stage: c.stage.Name, Reason: reason, Origin: origin}); err != nil {
		return fetched{}, err
	}
	c.Log.Error().Str("stage", c.stage.Name).Str("at", origin).Int64("resuming_at", first).Msg(reason)
	c.meters.offsetLosses.WithLabelValues(c.stage.Name).Inc()
	c.offset, c.last = first, nil
	return fetched{next: first}, nil
}
