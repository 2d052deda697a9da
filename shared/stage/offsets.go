package stage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/segmentio/kafka-go"
)

// extent is the offsets that a partition holds: first up to, but not including, end.
type extent struct{ first, end int64 }

func (p *Pipeline) extents(ctx context.Context, topic string, partitions ...int) ([]extent, error) {
	var requests []kafka.OffsetRequest
	for _, partition := range partitions {
		requests = append(requests, kafka.FirstOffsetOf(partition), kafka.LastOffsetOf(partition))
	}
	response, err := p.client.ListOffsets(ctx, &kafka.ListOffsetsRequest{
		Topics: map[string][]kafka.OffsetRequest{p.Name(topic): requests}, IsolationLevel: kafka.ReadCommitted,
	})
	if err != nil {
		return nil, err
	}
	extents := make([]extent, len(partitions))
	for _, found := range response.Topics[p.Name(topic)] {
		if found.Error != nil {
			return nil, fmt.Errorf("%s/%d: %w", p.Name(topic), found.Partition, found.Error)
		}
		extents[slices.Index(partitions, found.Partition)] = extent{found.FirstOffset, found.LastOffset}
	}
	return extents, nil
}

// Position is how far a stage has got in one partition of its input.
type Position struct {
	// Next is the offset of the first record that the stage has not finished.
	Next int64
	// End is the offset that the next record written will get.
	End int64
}

// Positions is a stage's position in each partition, by partition number.
type Positions []Position

// Behind counts the records that are waiting.
func (ps Positions) Behind() (n int64) {
	for _, p := range ps {
		n += p.End - p.Next
	}
	return n
}

// Positions asks Kafka how far all the copies of a stage have got.
func (p *Pipeline) Positions(ctx context.Context, s Stage) (Positions, error) {
	partitions, err := p.partitions(ctx, s.From)
	if err != nil {
		return nil, err
	}
	committed, err := p.client.OffsetFetch(ctx, &kafka.OffsetFetchRequest{
		GroupID: p.Name(s.Name), Topics: map[string][]int{p.Name(s.From): partitions},
	})
	if err != nil {
		return nil, err
	}
	// Some brokers say so when a group has never committed.
	if committed.Error != nil && !errors.Is(committed.Error, kafka.GroupIdNotFound) {
		return nil, committed.Error
	}
	extents, err := p.extents(ctx, s.From, partitions...)
	if err != nil {
		return nil, err
	}
	positions := make(Positions, len(partitions))
	for i, e := range extents {
		positions[i] = Position{e.first, e.end}
	}
	for _, c := range committed.Topics[p.Name(s.From)] {
		if c.Error != nil && !errors.Is(c.Error, kafka.GroupIdNotFound) {
			return nil, c.Error
		}
		// A stage starts again from the first record if its offset is outside the log.
		if e := extents[c.Partition]; e.first <= c.CommittedOffset && c.CommittedOffset <= e.end {
			positions[c.Partition].Next = c.CommittedOffset
		}
	}
	return positions, nil
}

// AwaitPositions is Positions, tried again until Kafka answers.
func (p *Pipeline) AwaitPositions(ctx context.Context, s Stage) (positions Positions, err error) {
	err = p.Retry(ctx, "read offsets", func(ctx context.Context) (err error) {
		positions, err = p.Positions(ctx, s)
		return err
	})
	return positions, err
}

// Waiting says how long ago the oldest record that a stage has not finished was written.
func (p *Pipeline) Waiting(ctx context.Context, s Stage, positions Positions) (time.Duration, error) {
	var longest time.Duration
	for partition, at := range positions {
		if at.Next == at.End {
			continue
		}
		head, err := p.fetch(ctx, s.From, partition, at.Next, 1)
		if err != nil {
			return 0, err
		}
		if len(head.records) > 0 {
			longest = max(longest, time.Since(head.records[0].Time))
		}
	}
	return longest, nil
}

// Unread visits the records between a stage's positions and their ends, a
// partition at a time. It moves no offset.
func (p *Pipeline) Unread(ctx context.Context, s Stage, positions Positions, visit func(Record) error) error {
	for partition, at := range positions {
		for offset := at.Next; offset < at.End; {
			run, err := p.fetch(ctx, s.From, partition, offset, fetchBytes)
			if err != nil {
				return err
			}
			for _, r := range run.records {
				if r.Offset >= at.End {
					break
				}
				if err := visit(r); err != nil {
					return err
				}
			}
			offset = run.next
		}
	}
	return nil
}

// Skip moves a stage that has no copy running to the ends of these positions.
func (p *Pipeline) Skip(ctx context.Context, s Stage, positions Positions) error {
	commits := make([]kafka.OffsetCommit, len(positions))
	for partition, at := range positions {
		commits[partition] = kafka.OffsetCommit{Partition: partition, Offset: at.End}
	}
	response, err := p.client.OffsetCommit(ctx, &kafka.OffsetCommitRequest{
		GroupID: p.Name(s.Name), GenerationID: -1, Topics: map[string][]kafka.OffsetCommit{p.Name(s.From): commits},
	})
	if err != nil {
		return err
	}
	for _, commit := range response.Topics[p.Name(s.From)] {
		err = errors.Join(err, commit.Error)
	}
	return err
}

// Drain waits until the stages, in order, have finished all that had been
// written to the first one's topic before the call.
func (p *Pipeline) Drain(ctx context.Context, stages ...Stage) error {
	for _, s := range stages {
		var goal Positions
		for {
			now, err := p.AwaitPositions(ctx, s)
			if err != nil {
				return err
			}
			if goal == nil {
				goal = now
			}
			if reached(now, goal) {
				break
			}
			if !pause(ctx, commitEvery) {
				return fmt.Errorf("%s is %d behind: %w", s.Name, now.Behind(), ctx.Err())
			}
		}
	}
	return nil
}

func reached(now, goal Positions) bool {
	for i := range min(len(now), len(goal)) {
		if now[i].Next < min(goal[i].End, now[i].End) {
			return false
		}
	}
	return true
}
