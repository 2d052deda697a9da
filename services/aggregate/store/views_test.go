package store_test

import (
	"errors"
	"math/rand/v2"
	"sync"
	"testing"

	"tenor/docs/schemas"
	"tenor/services/aggregate/store"
	"tenor/services/aggregate/storetest"
	"tenor/shared/message"
	"tenor/testbed/pgtest"
)

func TestCopiesStartingAtOnceMigrateOnce(t *testing.T) {
	url := pgtest.New(t)
	var copies sync.WaitGroup
	for range 4 {
		s := open(t, url)
		copies.Go(func() { equal(t, s.Migrate(t.Context()), nil) })
	}
	copies.Wait()
	storetest.Connect(t, url).Expect("SELECT count(*) > 1 AND count(*) = count(DISTINCT version_id) FROM tenor.migrations", "t")
}

func TestRollupsWeighSubjectsAndKeepTheSignsApart(t *testing.T) {
	f := newFixture(t)
	passing, broker, footer, irrelevant := company("Acme", -1), company("Broker", -1), company("Footer", 1), company("Crane", 1)
	passing.Relevance, broker.Role, footer.Role, irrelevant.Relevance = 0.5, message.Source, message.Boilerplate, 0
	f.write(
		tell(story{ID: "1", Title: "Acme wins an order"}, company("Acme", 0.5), footer, irrelevant),
		tell(story{ID: "2", Title: "Broker cuts Acme", PublishedAt: at(11.99)}, passing, broker),
		tell(story{ID: "3", Title: "Bolt meets today"}, company("Bolt", 0)),
		tell(story{ID: "4", Title: "Bolt has met", PublishedAt: at(12)}, company("Bolt", 0)),
	)
	f.Expect(`SELECT name, day, stories, positive, neutral, negative, score, weight, positive_weight, negative_weight
		FROM tenor.sentiment_daily ORDER BY 1, 2`,
		"Acme|2026-03-03|2|1|0|1|0|1.5|1|0.5", "Bolt|2026-03-03|1|0|1|0|0|1|0|0", "Bolt|2026-03-04|1|0|1|0|0|1|0|0", "Crane|2026-03-03|1|1|0|0||0|0|0")
	top, err := f.store.Top(t.Context(), 5)
	equal(t, err, nil)
	equal(t, top, []store.Standing{{Name: "Bolt", Ticker: "BOLT", Stories: 2, Neutral: 2}, {Name: "Acme", Ticker: "ACME", Stories: 2, Positive: 1, Negative: 1}})
}

func TestEveryNumberHasEvidence(t *testing.T) {
	f := newFixture(t)
	s := tell(story{ID: "1", Title: "📉 Acme halts déliveries", Text: "Ünlike Bolt, which soared. Crane was there."},
		company("Acme", -1, "halts déliveries"), company("Bolt", 1), company("Crane", 0))
	s.Entities[1].Mentions[0].Scope, s.Entities[1].Mentions[0].Sentiment = message.Scope{Start: 7, End: 25}, message.Positive
	f.write(s)
	f.Expect("SELECT name, kind, field, text, sentiment FROM tenor.evidence ORDER BY 1",
		"Acme|expression|title|halts déliveries|negative", "Bolt|scope|text|Bolt, which soared|positive", "Crane|mention|text|Crane|")
	f.Expect("SELECT text, kind, start_offset, scope_end FROM tenor.mentions ORDER BY 1", "Acme|name|2|", "Bolt|name|7|25", "Crane|name|27|")
}

// trial is a story in which two drugs are judged for two diseases, one by a named physician.
func trial() analysed {
	as := func(kind message.Type, e message.Entity) message.Entity {
		e.Type, e.Ticker = kind, ""
		return e
	}
	return tell(story{ID: "trial", Text: "Dr Okoro found that Velorin eased the pain of gout. Brastol failed in asthma, and Velorin is costly."},
		as(message.Person, company("Dr Okoro", 1, "eased the pain")), as(message.Drug, company("Velorin", 1, "eased the pain", "is costly")),
		as(message.Disease, company("gout", 1, "eased the pain")),
		as(message.Drug, company("Brastol", -1, "failed")), as(message.Disease, company("asthma", -1, "failed")))
}

func TestEntitiesThatShareAnExpressionFormPairsAndTriples(t *testing.T) {
	f := newFixture(t)
	f.write(trial())
	f.Expect("SELECT drug, disease, physician, text FROM tenor.treatment_evidence ORDER BY start_offset",
		"Velorin|gout|Dr Okoro|eased the pain", "Brastol|asthma||failed", "Velorin|||is costly")
}

func TestTradingDays(t *testing.T) {
	f := newFixture(t)
	for _, c := range []struct{ zone, close, at, want string }{
		{"America/New_York", "16:00", "2026-03-06 20:59+00", "2026-03-06|2026-03-05 21:00:00+00"}, // Friday, before the close
		{"America/New_York", "16:00", "2026-03-06 21:00+00", "2026-03-09|2026-03-06 21:00:00+00"},
		{"America/New_York", "16:00", "2026-03-08 07:30+00", "2026-03-09|2026-03-06 21:00:00+00"}, // the clocks go forward
		{"America/New_York", "16:00", "2026-03-09 20:30+00", "2026-03-10|2026-03-09 20:00:00+00"},
		{"America/New_York", "16:00", "2026-11-02 20:30+00", "2026-11-02|2026-10-30 20:00:00+00"}, // and back
		{"Europe/London", "16:30", "2026-03-30 15:45+00", "2026-03-31|2026-03-30 15:30:00+00"},
		{"Asia/Tokyo", "15:30", "2026-03-01 23:00+00", "2026-03-02|2026-02-27 06:30:00+00"},
	} {
		market := "'" + c.zone + "', '" + c.close + "'"
		f.Expect("SELECT tenor.trading_day('"+c.at+"', "+market+"), tenor.last_close("+market+", '"+c.at+"')", c.want)
	}
}

func TestEveryViewAndColumnHasAComment(t *testing.T) {
	newFixture(t).Expect(`SELECT relname, attname FROM pg_class c JOIN pg_attribute ON attrelid = c.oid
		WHERE relnamespace = 'tenor'::regnamespace AND relkind = 'v'
		  AND (obj_description(c.oid, 'pg_class') IS NULL OR col_description(c.oid, attnum) IS NULL)`)
}

func TestTheReaderRoleReadsEveryViewAndChangesNothing(t *testing.T) {
	f := newFixture(t)
	f.write(trial())
	const asReader = "SET LOCAL ROLE tenor_reader; "
	for _, view := range append(f.Rows("SELECT viewname FROM pg_views WHERE schemaname = 'tenor'"), "story_sentiment_as_of(now())") {
		_, err := f.Exec(t.Context(), asReader+"SELECT * FROM tenor."+view)
		equal(t, err, nil)
	}
	for _, sql := range []string{"DELETE FROM tenor.entities", "DELETE FROM tenor.facts", "SELECT tenor.purge_text('')", "SELECT tenor.take_turn()",
		"SELECT setval('tenor.clock', 0)", "CREATE TABLE tenor.mine ()"} {
		f.fails(asReader+sql, "permission denied")
	}
}

func TestTheTopicEndsRightWhereverTheRelayCrashes(t *testing.T) {
	f := newFixture(t)
	random := rand.New(rand.NewPCG(7, 0))
	for _, s := range newsroom(random, 80) {
		f.write(s)
		if random.IntN(3) == 0 {
			_, _ = f.store.Relay(t.Context(), func(changes []message.EntitySentiment) error {
				if random.IntN(3) == 0 {
					return f.publish(changes)
				}
				return errors.Join(f.publish(changes[:random.IntN(len(changes)+1)]), errors.New("crashed"))
			})
		}
	}
	f.check()
	validate, err := schemas.Validator(message.TopicEntitySentiment)
	equal(t, err, nil)
	for _, record := range f.topic {
		equal(t, validate(record.Value), nil)
	}
	unpublished, err := f.store.Unpublished(t.Context())
	equal(t, err, nil)
	equal(t, unpublished, 0)
	// Relays race, so no order is promised.
	random.Shuffle(len(f.topic), func(i, j int) { f.topic[i], f.topic[j] = f.topic[j], f.topic[i] })
}

func TestFindListsAStorysRevisions(t *testing.T) {
	f := newFixture(t)
	first := tell(story{ID: "1", Title: "Acme profit rises"}, company("Acme", 1))
	f.write(first, tell(story{ID: "1", Title: "Acme profit falls", ReceivedAt: at(1)}, company("Acme", -1)), tell(story{ID: "2", Title: "Other"}))
	for _, name := range []string{"1", first.Key} {
		found, err := f.store.Find(t.Context(), name)
		if err != nil || len(found) != 2 || found[0].Current || !found[1].Current || found[1].Entities != 1 {
			t.Errorf("%s: %+v, %v", name, found, err)
		}
	}
}

// Past eight relations, Postgres would read a whole view to join a few of its rows.
func TestThreeViewsArePlannedTogether(t *testing.T) {
	f := newFixture(t)
	const plan = `EXPLAIN SELECT * FROM tenor.story_sentiment s JOIN tenor.stories t USING (story_key)
		JOIN tenor.evidence e USING (story_key, entity_id) WHERE s.ticker = 'BA'`
	usual := f.Rows(plan)
	f.Rows("SET join_collapse_limit = 50")
	f.Rows("SET from_collapse_limit = 50")
	f.Expect(plan, usual...)
}
