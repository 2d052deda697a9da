// Package feeds polls RSS and Atom feeds. It fetches only the addresses that it
// is given, never a story's link, and sends each revision of an item once.
package feeds

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"tenor/services/ingest/publish"
	"tenor/services/ingest/readers"
	"tenor/shared/stage"
)

const (
	maxBackoff = time.Hour
	maxItems   = 10_000
	// spareMarks remembers items that have left the feed, since a stale cache may bring them back.
	spareMarks = 100
)

// Poller polls feeds into a pipeline.
type Poller struct {
	Pipeline  *stage.Pipeline
	Publisher *publish.Publisher
	Options   readers.Options
	// Interval is the time between a feed's polls, and Silence how long it may go without a new story.
	Interval, Silence time.Duration
}

type feed struct {
	*Poller
	address *url.URL
	client  *http.Client
	state   State
	savedAt time.Time
}

// Run polls until ctx ends, and then returns nil.
func (p *Poller) Run(ctx context.Context, addresses List) error {
	if len(addresses) == 0 {
		return nil
	}
	var saved []State
	if p.Pipeline.Retry(ctx, "read the state of feeds", func(ctx context.Context) (err error) {
		saved, err = States(ctx, p.Pipeline)
		return err
	}) != nil {
		return nil // Retry gives up only when ctx ends
	}
	meters := newMeters(p.Pipeline.Metrics)
	defer meters.unregister(p.Pipeline.Metrics)
	client := newClient()
	defer client.CloseIdleConnections()

	pollers, polling := errgroup.WithContext(ctx)
	for _, address := range addresses {
		f := &feed{Poller: p, address: address, client: client, state: State{Name: nameOf(address), StoryAt: time.Now().UTC()}}
		for _, state := range saved {
			if state.Name == f.state.Name {
				// The options may have changed, so the first poll reads the feed whole.
				f.state, f.state.ETag, f.state.LastModified = state, "", ""
			}
		}
		pollers.Go(func() error { return f.run(polling, meters) })
	}
	if err := pollers.Wait(); ctx.Err() == nil {
		return err
	}
	return nil
}

func (f *feed) run(ctx context.Context, meters meters) error {
	for {
		wait, err := f.poll(ctx)
		if err != nil {
			return err
		}
		meters.show(f.state)
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait + rand.N(wait/10+1)):
		}
	}
}

// poll fetches the feed, sends what is new, and says when to come back. A fault
// of the feed's goes into its state; the error is Kafka's.
func (f *feed) poll(ctx context.Context) (wait time.Duration, err error) {
	before := f.state
	reply, fault := f.fetch(ctx)
	var fresh []publish.Result
	if fault == nil && !reply.unchanged {
		fresh, fault = f.sift(ctx, reply.body)
	}
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	if err := f.Publisher.Write(ctx, fresh); err != nil {
		return 0, err
	}

	s := &f.state
	s.PolledAt = time.Now().UTC()
	for _, result := range fresh {
		if result.Refusal == nil {
			s.StoryAt = s.PolledAt
		} else {
			f.Pipeline.Log.Warn().Msg(result.Refusal.Error())
		}
	}
	s.SilentAt = s.StoryAt.Add(f.Silence)
	if fault != nil {
		s.Failures, s.Error = s.Failures+1, strings.Trim(fmt.Sprintf("%.200q", fault.Error()), `"`)
		f.Pipeline.Log.Warn().Str("feed", s.Name).Int("failures", s.Failures).Str("error", s.Error).Msg("poll failed")
	} else {
		s.Failures, s.Error = 0, ""
		if !reply.unchanged {
			s.ETag, s.LastModified = reply.etag, reply.lastModified
		}
	}
	if len(fresh) > 0 || s.Failures != before.Failures || time.Since(f.savedAt) > heartbeat {
		f.savedAt, err = time.Now(), s.save(ctx, f.Pipeline)
	}
	return backoff(f.Interval, s.Failures, reply.retryAfter), err
}

// backoff doubles the interval with each failure, and heeds the server, up to maxBackoff.
func backoff(interval time.Duration, failures int, asked time.Duration) time.Duration {
	wait := interval
	for ; failures > 0 && wait < maxBackoff; failures-- {
		wait *= 2
	}
	return max(interval, min(max(wait, asked), maxBackoff))
}

// sift returns the items that have not been seen, and any fault of the feed as a whole.
func (f *feed) sift(ctx context.Context, body []byte) (fresh []publish.Result, fault error) {
	old := make(map[string]bool, len(f.state.Seen))
	for _, mark := range f.state.Seen {
		old[mark] = true
	}
	var seen []string
	listed := map[string]bool{}
	options := f.Options
	options.MaxUnpacked = maxFeedBytes
	for story, err := range readers.New(options).Feed(ctx, f.state.Name, bytes.NewReader(body)) {
		result := publish.NewResult(story, err)
		if result.Refusal != nil && result.Refusal.Final {
			fault = result.Refusal.Cause
			break
		}
		if len(seen) == maxItems {
			fault = fmt.Errorf("the feed is over the limit of %d items", maxItems)
			break
		}
		if mark := markOf(result); !listed[mark] {
			listed[mark], seen = true, append(seen, mark)
			if !old[mark] {
				fresh = append(fresh, result)
			}
		}
	}
	limit := min(max(len(seen)+spareMarks, len(f.state.Seen)), maxItems+spareMarks)
	for _, mark := range f.state.Seen {
		if !listed[mark] && len(seen) < limit {
			seen = append(seen, mark)
		}
	}
	f.state.Seen = seen
	return fresh, fault
}

// markOf covers refusals too, so that a bad item is one dead letter and not one a poll.
func markOf(r publish.Result) string {
	content := []byte(r.Story.Revision)
	if r.Refusal != nil {
		content = r.Refusal.Raw
	}
	sum := sha256.Sum256(content)
	return base64.RawStdEncoding.EncodeToString(sum[:9])
}
