package feeds

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"tenor/shared/message"
	"tenor/shared/stage"
)

// State is what is known of a feed. It is kept on the feeds topic, for tenor
// status and for the poller's next start. Losing it costs only a resend.
type State struct {
	// Name is the feed's address without any secret that it holds.
	Name     string    `json:"name"`
	PolledAt time.Time `json:"polled_at"`
	// StoryAt is when a new story last came, or when polling began.
	StoryAt time.Time `json:"story_at"`
	// SilentAt is when the feed will count as silent, unless a story comes.
	SilentAt time.Time `json:"silent_at"`
	// Failures counts the polls in a row that have failed, the last with Error.
	Failures int    `json:"failures,omitzero"`
	Error    string `json:"error,omitempty"`

	ETag         string `json:"etag,omitempty"`
	LastModified string `json:"last_modified,omitempty"`
	// Seen has a mark for each of the latest items.
	Seen []string `json:"seen,omitempty"`
}

// A poller saves its state at least every heartbeat, so an older one is of a feed
// that nobody polls. After forgotten, it is taken to have been removed on purpose.
const (
	heartbeat = 10 * time.Minute
	forgotten = 3 * 24 * time.Hour
)

// Silent reports whether the feed has had no new story for too long.
func (s State) Silent(now time.Time) bool { return now.After(s.SilentAt) }

// Describe says in a line how the feed is doing.
func (s State) Describe(now time.Time) string {
	ago := func(t time.Time) time.Duration { return now.Sub(t).Round(time.Second) }
	line := fmt.Sprintf("last new story %s ago", ago(s.StoryAt))
	if s.Silent(now) {
		line = fmt.Sprintf("silent: no new story for %s", ago(s.StoryAt))
	}
	if s.Failures > 0 {
		line += fmt.Sprintf("; failing, %d polls in a row: %s", s.Failures, s.Error)
	}
	if now.Sub(s.PolledAt) > 2*maxBackoff {
		line += fmt.Sprintf("; last polled %s ago", ago(s.PolledAt))
	}
	return line
}

// States returns the latest state of each feed, in order of name.
func States(ctx context.Context, p *stage.Pipeline) ([]State, error) {
	topic := stage.Stage{Name: "feeds", From: message.TopicFeeds} // a group that never commits, so all is unread
	positions, err := p.Positions(ctx, topic)
	if err != nil {
		return nil, err
	}
	latest := map[string]State{}
	err = p.Unread(ctx, topic, positions, func(r stage.Record) error {
		s, err := message.Decode[State](r.Value)
		if err == nil && time.Since(s.PolledAt) < forgotten && !s.PolledAt.Before(latest[s.Name].PolledAt) {
			latest[s.Name] = s
		}
		return nil
	})
	return slices.SortedFunc(maps.Values(latest), func(a, b State) int { return strings.Compare(a.Name, b.Name) }), err
}

func (s State) save(ctx context.Context, p *stage.Pipeline) error {
	value, err := message.Encode(s)
	if err != nil {
		return err
	}
	return p.Write(ctx, message.TopicFeeds, stage.Record{Key: []byte(s.Name), Value: value})
}
