package stage

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// sinkTimeout frees a sink from a server that has stopped answering without closing its connection.
const sinkTimeout = time.Minute

// Rejection refuses the record at Index in a batch.
type Rejection struct {
	Index int
	Err   error
}

// Transform runs a stage that makes one record of s.To from each record of
// s.From, until ctx ends; then it returns nil. The function runs on all cores
// at once, and returns a key and a value. It must depend on nothing that can be
// down: its error or panic sends the record to the dead letters.
func (p *Pipeline) Transform(ctx context.Context, s Stage, transform func(Record) (Record, error)) error {
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	// One lane more than cores keeps them all busy while a batch is being written.
	return p.consume(ctx, s, cap(cores)+1, func(ctx context.Context, batch []Record) ([]Rejection, error) {
		outputs, errs := make([]Record, len(batch)), make([]error, len(batch))
		err := inParallel(ctx, cores, len(batch), func(i int) {
			defer p.recoverAs(&errs[i], s)
			if outputs[i], errs[i] = transform(batch[i]); errs[i] == nil {
				errs[i] = checkSize(outputs[i])
			}
		})
		if err != nil {
			return nil, err
		}
		var rejections []Rejection
		kept := outputs[:0]
		for i, out := range outputs {
			if errs[i] != nil {
				rejections = append(rejections, Rejection{i, errs[i]})
			} else {
				kept = append(kept, Record{Key: out.Key, Value: out.Value})
			}
		}
		return rejections, p.Write(ctx, s.To, kept...)
	})
}

// inParallel calls work for 0 to n-1, each worker holding one of the cores.
// When ctx ends it returns at once, since work cannot be interrupted and may hang.
func inParallel(ctx context.Context, cores chan struct{}, n int, work func(i int)) error {
	var next, finished atomic.Int64
	done := make(chan struct{})
	for workers := 0; n > 0; {
		var core chan struct{}
		if workers < min(n, cap(cores)) {
			core = cores
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-done:
			return nil
		case core <- struct{}{}:
			workers++
			go func() {
				defer func() { <-cores }()
				for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
					work(i)
					if int(finished.Add(1)) == n {
						close(done)
					}
				}
			}()
		}
	}
	return nil
}

// Sink runs a stage that stores batches of s.From, until ctx ends; then it
// returns nil. Store is called for up to two batches at once, never of the same
// partition. When it returns nil, every record but the rejected ones must be
// durable. Any error counts as an outage, unless it is Permanent, and the same
// batch comes again, so store must be idempotent. After a panic it gets the
// records one by one, and those that panic alone are rejected.
func (p *Pipeline) Sink(ctx context.Context, s Stage, store func(context.Context, []Record) ([]Rejection, error)) error {
	patiently := func(ctx context.Context, batch []Record) (rejections []Rejection, panicked, err error) {
		defer p.recoverAs(&panicked, s)
		err = p.Retry(ctx, "store "+p.Name(s.From), func(ctx context.Context) (err error) {
			ctx, cancel := context.WithTimeout(ctx, sinkTimeout)
			defer cancel()
			rejections, err = store(ctx, batch)
			return err
		})
		return rejections, nil, err
	}
	return p.consume(ctx, s, 2, func(ctx context.Context, batch []Record) ([]Rejection, error) {
		rejections, panicked, err := patiently(ctx, batch)
		if panicked == nil {
			return rejections, err
		}
		rejections = nil
		for i := range batch {
			rejected, panicked, err := patiently(ctx, batch[i:i+1])
			switch {
			case panicked != nil:
				rejections = append(rejections, Rejection{i, panicked})
			case err != nil:
				return nil, err
			case len(rejected) > 0:
				rejections = append(rejections, Rejection{i, rejected[0].Err})
			}
		}
		return rejections, nil
	})
}

// recoverAs, deferred, turns a panic into an error. The panic's value may quote
// a story, so only the stack is logged.
func (p *Pipeline) recoverAs(err *error, s Stage) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("panic: %v", value)
		p.Log.Error().Str("stage", s.Name).Bytes("stack", debug.Stack()).Msg("handler panicked")
	}
}
