package stage

import (
	"context"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"
)

const commitEvery = 100 * time.Millisecond

// A shift is one copy's work during one generation of its group. Each partition
// has a reader, which offers one parcel at a time. Each lane handles whatever
// parcels are on offer as a batch, so batches are single records when news is
// slow and grow with the backlog.
type shift struct {
	*Pipeline
	stage      Stage
	generation *kafka.Generation
	handle     handler
	parcels    chan parcel

	mu       sync.Mutex
	finished map[int]int64 // offsets to commit, by partition
}

// parcel is a run of one partition's records.
type parcel struct {
	fetched
	partition int
	done      chan struct{}
}

func newShift(p *Pipeline, s Stage, generation *kafka.Generation, handle handler) *shift {
	return &shift{Pipeline: p, stage: s, generation: generation, handle: handle, parcels: make(chan parcel), finished: map[int]int64{}}
}

// run works until ctx ends or a commit fails, gives the batches in hand a
// while to finish, and commits. An error stops the stage.
func (s *shift) run(ctx context.Context, lanes int) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	draining, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()

	var workers sync.WaitGroup
	assignments := s.generation.Assignments[s.Name(s.stage.From)]
	for _, a := range assignments {
		// With no committed offset, everything from 0 is unread, and missed if it is gone.
		workers.Go(func() {
			s.read(ctx, &cursor{Pipeline: s.Pipeline, stage: s.stage, partition: a.ID, offset: max(a.Offset, 0)})
		})
	}
	for range lanes {
		workers.Go(func() { end(s.work(ctx, draining)) })
	}
	s.Log.Info().Str("stage", s.stage.Name).Int("partitions", len(assignments)).Int32("generation", s.generation.ID).Msg("joined")

	for pause(ctx, commitEvery) && s.commit() {
	}
	end(nil)
	defer time.AfterFunc(drainTimeout, abandon).Stop()
	workers.Wait()
	s.commit()
	if err := context.Cause(ctx); isPermanent(err) {
		return err
	}
	return nil
}

// read fetches ahead while its last parcel is handled, but offers the next only
// when that is done, so a partition's offsets finish in order.
func (s *shift) read(ctx context.Context, c *cursor) {
	idle := make(chan struct{}, 1)
	idle <- struct{}{}
	for {
		from := c.offset
		run, err := c.advance(ctx)
		if err != nil {
			return
		}
		for from != run.next {
			n := batchLen(run.records)
			out := parcel{fetched{run.records[:n], run.next}, c.partition, idle}
			if run.records = run.records[n:]; len(run.records) > 0 {
				out.next = run.records[0].Offset
			}
			select {
			case <-idle:
			case <-ctx.Done():
				return
			}
			select {
			case s.parcels <- out:
				from = out.next
			case <-ctx.Done():
				return
			}
		}
	}
}

// work takes batches until ctx ends, and handles them until draining ends.
func (s *shift) work(ctx, draining context.Context) error {
	for ctx.Err() == nil {
		parcels, batch := s.gather(ctx)
		if len(batch) > 0 {
			began := time.Now()
			rejections, err := s.handle(draining, batch)
			if err != nil {
				return err
			}
			if err := s.refuseRecords(draining, s.stage, batch, rejections); err != nil {
				return err
			}
			s.meters.handled.WithLabelValues(s.stage.Name).Add(float64(len(batch)))
			s.meters.batchSeconds.WithLabelValues(s.stage.Name).Observe(time.Since(began).Seconds())
		}
		s.finish(parcels)
		for _, p := range parcels {
			p.done <- struct{}{}
		}
	}
	return nil
}

// finish lets the next commit pass the parcels.
func (s *shift) finish(parcels []parcel) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range parcels {
		s.finished[p.partition] = p.next
	}
}

// gather waits for one parcel, and adds those already on offer until it has a full batch.
func (s *shift) gather(ctx context.Context) (parcels []parcel, batch []Record) {
	var p parcel
	select {
	case p = <-s.parcels:
	case <-ctx.Done():
		return nil, nil
	}
	for {
		parcels, batch = append(parcels, p), append(batch, p.records...)
		if batchLen(batch) < len(batch) {
			return parcels, batch
		}
		select {
		case p = <-s.parcels:
		default:
			return parcels, batch
		}
	}
}

// commit reports whether the generation is still good. What it fails to commit
// is handled again in the next one.
func (s *shift) commit() bool {
	s.mu.Lock()
	offsets := s.finished
	s.finished = map[int]int64{}
	s.mu.Unlock()
	if len(offsets) == 0 {
		return true
	}
	err := s.generation.CommitOffsets(map[string]map[int]int64{s.Name(s.stage.From): offsets})
	if err != nil {
		s.meters.errors.WithLabelValues("commit").Inc()
		s.Log.Warn().Str("stage", s.stage.Name).Err(err).Msg("cannot commit; the last records will be handled again")
	}
	return err == nil
}
