package service_test

import (
	"context"
	"strings"
	"testing"

	"tenor/services/relevance/service"
	"tenor/services/relevance/storytest"
	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/kafkatest"
)

func TestJudgesStoriesAndSetsFaultyOnesAside(t *testing.T) {
	good := storytest.Mentions("[Acme] {-recalls} its toasters", "[Acme] {-lost} a tenth of its value.")
	cut, newer := good, good
	cut.Text, newer.Schema = "", message.Schema+1
	records := []stage.Record{{Key: []byte("key"), Value: []byte("{}")}}
	for _, m := range []message.Mentions{cut, newer, good} {
		value, err := message.Encode(m)
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, stage.Record{Key: []byte(m.Key), Value: value})
	}
	p := kafkatest.Pipeline(t)
	if err := p.Write(t.Context(), message.TopicMentions, records...); err != nil {
		t.Fatal(err)
	}
	kafkatest.Start(t, func(ctx context.Context) error { return service.Run(ctx, p, service.Config{Model: "fast"}) })
	kafkatest.Drain(t, p, stage.Relevance)

	if dead := kafkatest.Read(t, p, message.TopicDeadLetters); len(dead) != 3 {
		t.Errorf("%d dead letters, want 3", len(dead))
	}
	written := kafkatest.Read(t, p, message.TopicStorySentiment)
	if len(written) != 1 || string(written[0].Key) != good.Key {
		t.Fatalf("wrote %v", written)
	}
	out, err := message.Decode[message.StorySentiment](written[0].Value)
	if err != nil || len(out.Entities) != 1 || len(out.Entities[0].Expressions) != 2 || !strings.HasPrefix(out.Model, good.Model+"+fast@") {
		t.Errorf("wrote %s: %v", written[0].Value, err)
	}
}

func TestBadMethodNamesItsVariable(t *testing.T) {
	if _, err := stage.Load[service.Config]("TENOR_RELEVANCE=nearest"); err == nil || !strings.Contains(err.Error(), "TENOR_RELEVANCE") {
		t.Errorf("got %v", err)
	}
}
