// Package kafkatest gives each test a broker and topics of its own: Apache Kafka
// when TENOR_TEST_KAFKA lists its brokers, else an in-process kfake.
package kafkatest

import (
	"context"
	"crypto/rand"
	"os"
	"strings"
	"testing"

	"github.com/rs/zerolog"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"tenor/shared/stage"
	"tenor/testbed/child"
)

// Env returns NAME=value settings that point a service at a broker, under a fresh prefix.
func Env(t testing.TB) []string {
	t.Helper()
	brokers := os.Getenv("TENOR_TEST_KAFKA")
	if brokers == "" {
		cluster, err := kfake.NewCluster(kfake.NumBrokers(1))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(cluster.Close)
		brokers = strings.Join(cluster.ListenAddrs(), ",")
	}
	return []string{"KAFKA_BROKERS=" + brokers, "TENOR_PREFIX=test-" + rand.Text()[:10], "TENOR_PARTITIONS=3"}
}

// Pipeline connects to new, empty topics.
func Pipeline(t testing.TB) *stage.Pipeline {
	t.Helper()
	return Connect(t, Env(t)...)
}

// Connect connects as a service with these settings would.
func Connect(t testing.TB, env ...string) *stage.Pipeline {
	t.Helper()
	config, err := stage.Load[stage.Config](env...)
	if err != nil {
		t.Fatal(err)
	}
	p, err := stage.Connect(Context(t), config, zerolog.New(zerolog.NewTestWriter(t)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

// Context ends with the test, or when patience runs out.
func Context(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), child.Patience)
	t.Cleanup(cancel)
	return ctx
}

// Start runs a stage until stop is called or the test ends, and fails the test if it returns an error.
func Start(t testing.TB, run func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := run(ctx); err != nil {
			t.Errorf("stage failed: %v", err)
		}
	}()
	stop = func() {
		cancel()
		<-done
	}
	t.Cleanup(stop)
	return stop
}

// Drain waits until the stages, in order, have finished what has been written so far.
func Drain(t testing.TB, p *stage.Pipeline, stages ...stage.Stage) {
	t.Helper()
	if err := p.Drain(Context(t), stages...); err != nil {
		t.Fatal(err)
	}
}

// Read returns all that a topic holds now, a partition at a time.
func Read(t testing.TB, p *stage.Pipeline, topic string) []stage.Record {
	t.Helper()
	var records []stage.Record
	reader := stage.Stage{Name: "test-reader", From: topic}
	err := p.Retry(Context(t), "read "+topic, func(ctx context.Context) error {
		positions, err := p.Positions(ctx, reader)
		if err != nil {
			return err
		}
		records = nil
		return p.Unread(ctx, reader, positions, func(r stage.Record) error {
			records = append(records, r)
			return nil
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	return records
}

// Admin is an independent client, franz-go's, of the brokers in a pipeline's settings.
func Admin(t testing.TB, env []string, options ...kgo.Opt) *kgo.Client {
	t.Helper()
	config, err := stage.Load[stage.Config](env...)
	if err != nil {
		t.Fatal(err)
	}
	client, err := kgo.NewClient(append(options, kgo.SeedBrokers(config.Brokers...))...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

// Grow gives a topic, named in full, more partitions.
func Grow(t testing.TB, admin *kgo.Client, topic string, partitions int) {
	t.Helper()
	request := kmsg.CreatePartitionsRequest{
		TimeoutMillis: 30_000, Topics: []kmsg.CreatePartitionsRequestTopic{{Topic: topic, Count: int32(partitions)}},
	}
	response, err := request.RequestWith(Context(t), admin)
	if err != nil || response.Topics[0].ErrorCode != 0 {
		t.Fatalf("adding partitions: %v, %+v", err, response)
	}
}
