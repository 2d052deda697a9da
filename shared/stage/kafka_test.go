package stage_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rs/zerolog"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
)

func onePartition(t *testing.T) (*stage.Pipeline, []string) {
	env := append(kafkatest.Env(t), "TENOR_PARTITIONS=1")
	return kafkatest.Connect(t, env...), env
}

func TestKeysGoWhereJavaClientsPutThem(t *testing.T) {
	t.Parallel()
	p := kafkatest.Pipeline(t)
	write(t, p, numbered("key", 50)...)
	java := kgo.StickyKeyPartitioner(nil).ForTopic("")
	records := kafkatest.Read(t, p, message.TopicStories)
	for _, r := range records {
		if want := java.Partition(&kgo.Record{Key: r.Key}, 3); r.Partition != want {
			t.Errorf("%s is in partition %d, want %d", r.Key, r.Partition, want)
		}
	}
	if len(records) != 50 {
		t.Errorf("read %d records", len(records))
	}
}

func TestAbortedRecordsAndMarkersAreNoStories(t *testing.T) {
	t.Parallel()
	p, env := onePartition(t)
	producer := kafkatest.Admin(t, env, kgo.TransactionalID(p.Name("producer")), kgo.DefaultProduceTopic(p.Name("stories")),
		kgo.ProducerBatchCompression(kgo.ZstdCompression()))
	ctx := kafkatest.Context(t)
	for _, value := range []string{"aborted 1", "committed 1", "aborted 2", "committed 2", "aborted 3"} {
		if err := errors.Join(
			producer.BeginTransaction(),
			producer.ProduceSync(ctx, kgo.StringRecord(value)).FirstErr(),
			producer.EndTransaction(ctx, kgo.TransactionEndTry(strings.HasPrefix(value, "committed"))),
		); err != nil {
			t.Fatal(err)
		}
	}
	transform(t, p, unchanged)
	child.Await(t, "the last marker is committed past", func() bool {
		positions, err := p.Positions(ctx, stage.NerScope)
		return err == nil && positions[0].Next == 10
	})
	if got := values(t, p, message.TopicMentions); !slices.Equal(got, []string{"committed 1", "committed 2"}) {
		t.Errorf("handled %q", got)
	}
}

func TestOffsetsLostToRetentionAreLoud(t *testing.T) {
	t.Parallel()
	p, env := onePartition(t)
	all := numbered("story", 30)
	write(t, p, all[:10]...)
	stop := transform(t, p, unchanged)
	kafkatest.Drain(t, p, stage.NerScope)
	stop()

	write(t, p, all[10:]...)
	expire := kmsg.DeleteRecordsRequest{TimeoutMillis: 30_000, Topics: []kmsg.DeleteRecordsRequestTopic{{
		Topic: p.Name("stories"), Partitions: []kmsg.DeleteRecordsRequestTopicPartition{{Offset: 17}},
	}}}
	if _, err := expire.RequestWith(t.Context(), kafkatest.Admin(t, env)); err != nil {
		t.Fatal(err)
	}
	transform(t, p, unchanged)
	kafkatest.Drain(t, p, stage.NerScope)

	if got := values(t, p, message.TopicMentions); !slices.Equal(got, slices.Concat(all[:10], all[17:])) {
		t.Errorf("handled %q", got)
	}
	if got := letters(t, p); len(got) != 1 || !strings.Contains(got[0].Reason, "7 records were deleted") || got[0].Origin != p.Name("stories/0@10") {
		t.Errorf("dead letters = %+v", got)
	}
	if _, metrics := ops(t, p)("/metrics"); !strings.Contains(metrics, `tenor_offset_losses_total{stage="ner-scope"} 1`) {
		t.Errorf("the loss is not in the metrics:\n%s", metrics)
	}
}

// The new topic is filled past the stage's offset while the stage is held up,
// so no fetch is ever out of range.
func TestRecreatedTopicIsLoudAndReadFromItsStart(t *testing.T) {
	t.Parallel()
	p, env := onePartition(t)
	write(t, p, numbered("old", 1200)...) // three parcels, so the reader waits with one in hand
	var (
		held, released atomic.Bool
		stored         sync.Map
	)
	kafkatest.Start(t, func(ctx context.Context) error {
		return p.Sink(ctx, stage.NerScope, func(_ context.Context, batch []stage.Record) ([]stage.Rejection, error) {
			if held.Store(true); !released.Load() {
				return nil, errors.New("database is down")
			}
			for _, r := range batch {
				stored.Store(string(r.Value), true)
			}
			return nil, nil
		})
	})
	child.Await(t, "the sink is held up", held.Load)

	name := p.Name("stories")
	drop := kmsg.DeleteTopicsRequest{TimeoutMillis: 30_000, TopicNames: []string{name}, Topics: []kmsg.DeleteTopicsRequestTopic{{Topic: &name}}}
	if _, err := drop.RequestWith(t.Context(), kafkatest.Admin(t, env)); err != nil {
		t.Fatal(err)
	}
	fresh := numbered("new", 2000)
	write(t, kafkatest.Connect(t, env...), fresh...)
	get := ops(t, p)
	child.Await(t, "the outage has lasted", func() bool {
		_, reasons := get("/readyz")
		return strings.Contains(reasons, "cannot store")
	})
	released.Store(true)

	child.Await(t, "the new topic is stored whole", func() bool {
		return !slices.ContainsFunc(fresh, func(value string) bool {
			_, ok := stored.Load(value)
			return !ok
		})
	})
	if got := letters(t, p); len(got) != 1 || !strings.Contains(got[0].Reason, "recreated") {
		t.Errorf("dead letters = %+v", got)
	}
}

func TestCopiesSharePartitionsAndTakeUpNewOnes(t *testing.T) {
	t.Parallel()
	p, env := onePartition(t)
	var worked [2]atomic.Bool
	for i := range worked {
		transform(t, p, func(r stage.Record) (stage.Record, error) {
			worked[i].Store(true)
			return r, nil
		})
	}
	all := numbered("story", 20)
	write(t, p, all...)
	kafkatest.Drain(t, p, stage.NerScope)
	kafkatest.Grow(t, kafkatest.Admin(t, env), p.Name("stories"), 4)
	child.Await(t, "both copies work, on four partitions", func() bool {
		positions, err := p.Positions(t.Context(), stage.NerScope)
		write(t, p, all...)
		kafkatest.Drain(t, p, stage.NerScope)
		return err == nil && len(positions) == 4 && worked[0].Load() && worked[1].Load()
	})
	if in, out := values(t, p, message.TopicStories), values(t, p, message.TopicMentions); !slices.Equal(in, out) {
		t.Errorf("%d records went in and %d came out", len(in), len(out))
	}
}

func TestTopicTooSmallForAMessageStopsStartUp(t *testing.T) {
	t.Parallel()
	env := kafkatest.Env(t)
	config, err := stage.Load[stage.Config](env...)
	if err != nil {
		t.Fatal(err)
	}
	create := kmsg.CreateTopicsRequest{TimeoutMillis: 30_000, Topics: []kmsg.CreateTopicsRequestTopic{{
		Topic: config.Prefix + ".mentions", NumPartitions: 1, ReplicationFactor: 1,
	}}}
	if _, err := create.RequestWith(t.Context(), kafkatest.Admin(t, env)); err != nil {
		t.Fatal(err)
	}
	_, err = stage.Connect(kafkatest.Context(t), config, zerolog.Nop())
	if err == nil || !strings.Contains(err.Error(), ".mentions has max.message.bytes=") {
		t.Errorf("Connect returned %v", err)
	}
}
