package store_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"tenor/services/aggregate/store"
	"tenor/services/aggregate/storetest"
	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/pgtest"
)

func TestMain(m *testing.M) {
	defer pgtest.Stop()
	m.Run()
}

type (
	story    = message.Story
	analysed = *message.StorySentiment
)

var (
	tell    = storetest.Story
	company = storetest.Company
)

// at is some hours after noon on Tuesday 3 March 2026.
func at(hours float64) time.Time {
	return storetest.Noon.Add(time.Duration(hours * float64(time.Hour)))
}

// fixture is a migrated database whose rollups and topic are checked when the test ends.
type fixture struct {
	storetest.DB
	t     testing.TB
	url   string
	store *store.Store
	topic []stage.Record
}

func newFixture(t testing.TB) *fixture {
	t.Helper()
	url := pgtest.New(t)
	f := &fixture{DB: storetest.Connect(t, url), t: t, url: url, store: open(t, url)}
	if err := f.store.Migrate(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.check)
	return f
}

func open(t testing.TB, url string) *store.Store {
	t.Helper()
	s, err := store.Open(url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func (f *fixture) write(stories ...analysed) {
	f.t.Helper()
	refusals, err := f.store.Write(f.t.Context(), stories)
	if err := errors.Join(append(refusals, err)...); err != nil {
		f.t.Error(err)
	}
}

func (f *fixture) publish(changes []message.EntitySentiment) error {
	for _, c := range changes {
		value, err := message.Encode(c)
		if err != nil {
			return err
		}
		f.topic = append(f.topic, stage.Record{Key: []byte(c.EntityID), Value: value})
	}
	return nil
}

func (f *fixture) check() {
	f.t.Helper()
	for more := true; more; {
		var err error
		if more, err = f.store.Relay(context.Background(), f.publish); err != nil {
			f.t.Fatal(err)
		}
	}
	f.CheckRollups()
	f.CheckTopic(f.topic)
}

// snapshot is all that the views show, but for when it was written.
func (f *fixture) snapshot() string {
	var all []string
	for _, view := range []string{"stories", "story_sentiment", "evidence", "entities", "sentiment_hourly", "sentiment_daily"} {
		all = append(all, f.Rows(fmt.Sprintf("SELECT to_jsonb(v) - 'available_at' FROM tenor.%s v ORDER BY 1", view))...)
	}
	return strings.Join(all, "\n")
}

func (f *fixture) now() string { return f.Rows("SELECT clock_timestamp()")[0] }

// fails runs a query that must fail, with an error that says so much.
func (f *fixture) fails(sql, want string) {
	f.t.Helper()
	if _, err := f.Exec(f.t.Context(), sql); err == nil || !strings.Contains(err.Error(), want) {
		f.t.Errorf("%s: got %v, want an error with %q", sql, err, want)
	}
}

// report is a text long enough to be told from others by its words.
func report(name, figure string) string {
	return name + " said on Tuesday that quarterly revenue came to " + figure + " million dollars, as demand for its industrial fasteners " +
		"held up in Asia. The group kept its forecast for the full year and named a new head of its European arm, who starts in May."
}
