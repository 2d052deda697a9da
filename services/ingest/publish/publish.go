// Package publish writes what the readers yield to Kafka: stories to the stories
// topic, and refusals to the dead letters.
package publish

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"tenor/services/ingest/readers"
	"tenor/shared/message"
	"tenor/shared/stage"
)

const (
	// Each story keeps to one lane, so its revisions reach Kafka in the order read.
	storyLanes = 2
	laneLength = 2048
	// maxUnsent bounds the bytes that have been read and not yet acknowledged.
	maxUnsent = 16 << 20
	// grace is how long, after an interruption, what has been read may take to be written.
	grace = 5 * time.Second
)

// Publisher sends stories into a pipeline. Any number of goroutines may share it.
type Publisher struct {
	pipeline *stage.Pipeline
	meters   *meters
}

// New returns a Publisher.
func New(p *stage.Pipeline) *Publisher { return &Publisher{p, newMeters(p.Metrics)} }

// Result is what a reader made of one record: a story, unless it has a refusal.
type Result struct {
	Story   message.Story
	Refusal *readers.Refusal
}

// NewResult takes what readers.Stories yields.
func NewResult(story message.Story, err error) Result {
	refusal, _ := errors.AsType[*readers.Refusal](err)
	return Result{story, refusal}
}

func (r Result) weight() int64 {
	if r.Refusal != nil {
		return int64(min(len(r.Refusal.Raw), maxUnsent))
	}
	return int64(len(r.Story.Title) + len(r.Story.Text))
}

// Write returns nil once Kafka has every result. It keeps trying until ctx ends.
func (p *Publisher) Write(ctx context.Context, results []Result) error {
	var (
		records []stage.Record
		letters []message.DeadLetter
	)
	for i := range results {
		if r := results[i].Refusal; r != nil {
			letters = append(letters, message.DeadLetter{Stage: stage.Ingest, Reason: r.Cause.Error(), Origin: r.Where(), Value: r.Raw})
			continue
		}
		value, err := message.Encode(&results[i].Story)
		if err != nil {
			return err
		}
		records = append(records, stage.Record{Key: []byte(results[i].Story.Key), Value: value})
	}
	if err := p.pipeline.Write(ctx, message.TopicStories, records...); err != nil {
		return err
	}
	if err := p.pipeline.Refuse(ctx, letters...); err != nil {
		return err
	}
	p.meters.count(results)
	return nil
}

// Stream writes stories as they are read, and calls refused for each refusal. It
// waits out an outage, and slows the reading to Kafka's pace. A lone story is
// written at once; batches form only from what arrives during a write.
func (p *Publisher) Stream(ctx context.Context, stories readers.Stories, refused func(*readers.Refusal)) error {
	writing, stopWriting := context.WithCancel(context.WithoutCancel(ctx))
	defer stopWriting()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, stopWriting) })()

	var (
		writers, failed = errgroup.WithContext(writing)
		unsent          = semaphore.NewWeighted(maxUnsent)
		lanes           [storyLanes]chan Result
		written         atomic.Int64
	)
	for i := range lanes {
		lanes[i] = make(chan Result, laneLength)
		writers.Go(func() error {
			var batch []Result
			for first := range lanes[i] {
				batch = append(batch[:0], first)
				weight := first.weight()
				for range len(lanes[i]) {
					batch = append(batch, <-lanes[i])
					weight += batch[len(batch)-1].weight()
				}
				if err := p.Write(failed, batch); err != nil {
					return err
				}
				unsent.Release(weight)
				written.Add(int64(len(batch)))
				clear(batch)
			}
			return nil
		})
	}
	for story, err := range stories {
		result, lane := NewResult(story, err), 0
		if result.Refusal != nil {
			refused(result.Refusal)
		} else {
			lane = int(story.Key[0]) % storyLanes
		}
		if unsent.Acquire(failed, result.weight()) != nil {
			break
		}
		select {
		case lanes[lane] <- result:
		case <-failed.Done():
		}
	}
	for _, lane := range lanes {
		close(lane)
	}
	err := writers.Wait()
	if ctx.Err() != nil {
		// Not ctx's own error, which callers take for a clean stop.
		return fmt.Errorf("interrupted after Kafka had %d records; sending them again is harmless", written.Load())
	}
	return err
}
