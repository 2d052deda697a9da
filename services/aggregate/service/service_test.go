package service_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"tenor/services/aggregate/service"
	"tenor/services/aggregate/storetest"
	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
	"tenor/testbed/pgtest"
)

func TestMain(m *testing.M) {
	defer pgtest.Stop()
	m.Run()
}

func start(t *testing.T, env []string, config service.Config) (stop func()) {
	p := kafkatest.Connect(t, env...)
	return kafkatest.Start(t, func(ctx context.Context) error { return service.Run(ctx, p, config) })
}

func send(t *testing.T, p *stage.Pipeline, stories ...*message.StorySentiment) {
	t.Helper()
	var records []stage.Record
	for _, s := range stories {
		value, err := message.Encode(s)
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, stage.Record{Key: []byte(s.Key), Value: value})
	}
	if err := p.Write(kafkatest.Context(t), message.TopicStorySentiment, records...); err != nil {
		t.Fatal(err)
	}
}

func TestStoriesReachTheViewsAndTheEntityTopic(t *testing.T) {
	env, url := kafkatest.Env(t), pgtest.New(t)
	p, db := kafkatest.Connect(t, env...), storetest.Connect(t, url)
	stops := []func(){start(t, env, service.Config{DatabaseURL: url}), start(t, env, service.Config{DatabaseURL: url})}

	first := storetest.Story(message.Story{ID: "1", Title: "Acme recalls anvils made by Bolt"},
		storetest.Company("Acme", -0.5, "recalls anvils"), storetest.Company("Bolt", -0.25))
	broken := storetest.Story(message.Story{ID: "2", Title: "Crane wins order"}, storetest.Company("Crane", 1))
	broken.Title += "\x00"
	send(t, p, first, broken, first)
	kafkatest.Drain(t, p, stage.Aggregate)
	send(t, p, storetest.Story(message.Story{ID: "1", Title: "Acme recalls anvils", ReceivedAt: storetest.Noon.Add(time.Hour)},
		storetest.Company("Acme", -0.75, "recalls anvils")))
	kafkatest.Drain(t, p, stage.Aggregate)
	for _, stop := range stops {
		stop()
	}

	db.Expect("SELECT story_id, ticker, sentiment, score FROM tenor.story_sentiment", "1|ACME|negative|-0.75")
	db.Expect("SELECT name, day, stories, negative, score FROM tenor.sentiment_daily", "Acme|2026-03-03|1|1|-0.75")
	db.Expect("SELECT text FROM tenor.evidence", "recalls anvils")
	db.CheckRollups()
	db.CheckTopic(kafkatest.Read(t, p, message.TopicEntitySentiment))
	letters := kafkatest.Read(t, p, message.TopicDeadLetters)
	if len(letters) != 1 || !strings.Contains(string(letters[0].Value), "0x00") {
		t.Errorf("want one dead letter about the NUL, got %d", len(letters))
	}
}

func TestTheRetentionSettingDeletesOldText(t *testing.T) {
	env, url := kafkatest.Env(t), pgtest.New(t)
	p, db := kafkatest.Connect(t, env...), storetest.Connect(t, url)
	config := service.Config{DatabaseURL: url, TextDays: 30}
	stop := start(t, env, config)
	send(t, p, storetest.Story(message.Story{ID: "old", Title: "Acme falls"}), storetest.Story(message.Story{ID: "new", Title: "Bolt rises"}))
	kafkatest.Drain(t, p, stage.Aggregate)
	stop()
	db.Rows("UPDATE tenor.texts SET stored_at = now() - interval '1 day' * CASE title WHEN 'Acme falls' THEN 31 ELSE 29 END")

	start(t, env, config)
	child.Await(t, "the old text to go", func() bool { return len(db.Rows("SELECT FROM tenor.stories WHERE title IS NULL")) > 0 })
	db.Expect("SELECT story_id, title FROM tenor.stories ORDER BY 1", "new|Bolt rises", "old|")
}
