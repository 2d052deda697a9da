package store_test

import (
	"slices"
	"testing"
	"time"

	"tenor/services/aggregate/store"
	"tenor/testbed/child"
)

func asOf(t string) string {
	return "SELECT * FROM tenor.story_sentiment_as_of('" + t + "') ORDER BY story_key, entity_id"
}

func TestThePastNeverChanges(t *testing.T) {
	f := newFixture(t)
	renamed := company("Acme", 1)
	renamed.Name, renamed.Ticker = "Apex", "APEX"
	answers := map[string][]string{f.now(): nil}
	for _, change := range []func(){
		func() { f.write(tell(story{ID: "1", Text: report("Acme", "412")}, company("Acme", 0.5))) },
		func() {
			f.write(tell(story{ID: "backfill", Text: report("Acme", "412"), PublishedAt: at(-1), ReceivedAt: at(1)}, company("Acme", 0.5)))
		},
		func() {
			f.write(tell(story{ID: "1", Text: report("Acme", "214"), UpdatedAt: at(2)}, company("Acme", -0.5)))
		},
		func() { f.write(tell(story{ID: "2", Title: "Apex is the new name", PublishedAt: at(3)}, renamed)) },
		func() { f.rescore(store.Pass{Model: "second", Analyse: gloomy, Switch: true}) },
		func() { f.Rows("SELECT tenor.purge_text(story_key) FROM tenor.stories") },
		func() { f.write(tell(story{ID: "1", Retracted: true, ReceivedAt: at(4)})) },
	} {
		change()
		answers[f.now()] = f.Rows("SELECT * FROM tenor.story_sentiment ORDER BY story_key, entity_id")
		for when, want := range answers {
			f.Expect(asOf(when), want...)
		}
	}
	f.Expect(asOf("2026-03-04 00:00+00")) // published by then, but not yet stored
	f.fails(asOf("2999-01-01"), "future")
}

// slowWrite stops a write after it has taken its time from the clock, until finish is called.
func (f *fixture) slowWrite(s analysed) (finish func()) {
	f.Rows("CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END'")
	f.Rows("CREATE TRIGGER stall AFTER INSERT ON tenor.versions EXECUTE FUNCTION stall()")
	gate, err := f.Begin(f.t.Context())
	if err != nil {
		f.t.Fatal(err)
	}
	if _, err := gate.Exec(f.t.Context(), "SELECT pg_advisory_xact_lock(1)"); err != nil {
		f.t.Fatal(err)
	}
	written := make(chan struct{})
	go func() {
		defer close(written)
		f.write(s)
	}()
	f.await("wait_event = 'advisory'")
	return func() {
		_ = gate.Rollback(f.t.Context())
		<-written
	}
}

func (f *fixture) await(session string) {
	child.Await(f.t, session, func() bool {
		return len(f.Rows("SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND "+session)) > 0
	})
}

func TestAsOfWaitsForASlowWrite(t *testing.T) {
	f := newFixture(t)
	f.write(tell(story{ID: "1", Title: "Acme profit rises"}, company("Acme", 0.5)))
	before := f.Rows("SELECT available_at FROM tenor.stories")[0]
	finish := f.slowWrite(tell(story{ID: "1", Title: "Acme profit falls", ReceivedAt: at(1)}, company("Acme", -0.5)))
	during := f.now()
	f.Expect("SELECT score FROM tenor.story_sentiment_as_of('"+before+"')", "0.5")

	answer := make(chan []string, 1)
	go func() {
		defer close(answer)
		answer <- f.Rows(asOf(during))
	}()
	f.await("wait_event = 'PgSleep'")
	finish()
	if got := <-answer; !slices.Equal(got, f.Rows(asOf(during))) {
		t.Errorf("the answer changed from %q", got)
	}
	f.Expect("SELECT score FROM tenor.story_sentiment_as_of('"+during+"')", "-0.5")
}

func TestAsOfRefusesASnapshotThatMissesAWrite(t *testing.T) {
	f := newFixture(t)
	reader, err := f.Acquire(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Release()
	if _, err := reader.Exec(t.Context(), "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT FROM tenor.stories"); err != nil {
		t.Fatal(err)
	}
	f.write(tell(story{ID: "1", Title: "Acme profit rises"}, company("Acme", 0.5)))
	if _, err := reader.Exec(t.Context(), asOf(f.now())); err == nil {
		t.Error("an old snapshot gave an answer that is not final")
	}
}

func TestAFrozenWriterLosesItsTurn(t *testing.T) {
	f := newFixture(t)
	frozen, err := f.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := frozen.Exec(t.Context(), "SELECT tenor.take_turn()"); err != nil {
		t.Fatal(err)
	}
	f.Rows("SELECT tenor.take_turn(patience => '0')")
	if frozen.Commit(t.Context()) == nil {
		t.Error("two writers had the turn at once")
	}
}

func TestThePublicationClock(t *testing.T) {
	f := newFixture(t)
	f.write(
		tell(story{ID: "timed", Title: "Acme rises"}, company("Acme", 1)),
		tell(story{ID: "dated", Title: "Bolt rises", PublishedAt: at(0).Truncate(24 * time.Hour), DateOnly: true}, company("Bolt", 1)),
		tell(story{ID: "updated", Title: "Crane rises", UpdatedAt: at(3)}, company("Crane", 1)),
	)
	f.Expect("SELECT story_id, tenor.publication_clock(s, '5 minutes'), tenor.publication_clock(s, '0', 'America/New_York') FROM tenor.story_sentiment s ORDER BY 2",
		"timed|2026-03-03 12:05:00+00|2026-03-03 12:00:00+00",
		"updated|2026-03-03 15:05:00+00|2026-03-03 15:00:00+00",
		"dated|2026-03-04 00:05:00+00|2026-03-04 05:00:00+00")
	f.Expect("SELECT story_id FROM tenor.story_sentiment_by_publication_clock('2026-03-03 12:04+00', '5 minutes')")
	f.Expect("SELECT story_id FROM tenor.story_sentiment_by_publication_clock('2026-03-03 12:05+00', '5 minutes')", "timed")
	f.Expect("SELECT bool_and(available_at > now() - interval '1 hour') FROM tenor.story_sentiment", "t")
}
