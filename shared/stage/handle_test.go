package stage_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/kafkatest"
)

func write(t *testing.T, p *stage.Pipeline, values ...string) {
	t.Helper()
	records := make([]stage.Record, len(values))
	for i, v := range values {
		records[i] = stage.Record{Key: []byte(v[:min(len(v), 20)]), Value: []byte(v)}
	}
	if err := p.Write(kafkatest.Context(t), message.TopicStories, records...); err != nil {
		t.Fatal(err)
	}
}

func numbered(prefix string, n int) []string {
	values := make([]string, n)
	for i := range values {
		values[i] = fmt.Sprintf("%s%05d", prefix, i)
	}
	return values
}

func values(t *testing.T, p *stage.Pipeline, topic string) []string {
	t.Helper()
	var all []string
	for _, r := range kafkatest.Read(t, p, topic) {
		all = append(all, string(r.Value))
	}
	slices.Sort(all)
	return all
}

func letters(t *testing.T, p *stage.Pipeline) []message.DeadLetter {
	t.Helper()
	var all []message.DeadLetter
	for _, r := range kafkatest.Read(t, p, message.TopicDeadLetters) {
		letter, err := message.Decode[message.DeadLetter](r.Value)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, letter)
	}
	return all
}

func reasons(t *testing.T, p *stage.Pipeline) map[string]string {
	t.Helper()
	byValue := map[string]string{}
	for _, letter := range letters(t, p) {
		byValue[string(letter.Value)] = letter.Reason
	}
	return byValue
}

func transform(t *testing.T, p *stage.Pipeline, f func(stage.Record) (stage.Record, error)) (stop func()) {
	return kafkatest.Start(t, func(ctx context.Context) error { return p.Transform(ctx, stage.NerScope, f) })
}

func unchanged(r stage.Record) (stage.Record, error) { return r, nil }

func TestBadRecordsAreDeadLetteredAndTheirBatchGoesOn(t *testing.T) {
	t.Parallel()
	p := kafkatest.Pipeline(t)
	good := numbered("good", 2000)
	write(t, p, slices.Concat(good[:1000], []string{"malformed", "panics", "swells"}, good[1000:])...)
	transform(t, p, func(r stage.Record) (stage.Record, error) {
		switch string(r.Value) {
		case "malformed":
			return r, errors.New("not JSON \xff")
		case "panics":
			panic("boom")
		case "swells":
			r.Value = make([]byte, message.MaxBytes)
		}
		return r, nil
	})
	kafkatest.Drain(t, p, stage.NerScope)

	if got := values(t, p, message.TopicMentions); !slices.Equal(got, good) {
		t.Errorf("%d records came out, want the %d good ones once each", len(got), len(good))
	}
	got := reasons(t, p)
	for value, want := range map[string]string{"malformed": "not JSON", "panics": "panic: boom", "swells": "too large"} {
		if !strings.Contains(got[value], want) {
			t.Errorf("reason for %s = %q, want %q", value, got[value], want)
		}
	}
	for _, letter := range letters(t, p) {
		if letter.Stage != "ner-scope" || letter.Topic != message.TopicStories || !strings.HasPrefix(letter.Origin, p.Name("stories/")) {
			t.Errorf("letter does not say where it came from: %+v", letter)
		}
	}
}

func TestLargestRecordPassesAndItsLetterKeepsStartAndHash(t *testing.T) {
	t.Parallel()
	p := kafkatest.Pipeline(t)
	value := make([]byte, stage.MaxRecordBytes)
	_, _ = rand.Read(value) // never fails
	if err := p.Write(t.Context(), message.TopicStories, stage.Record{Key: []byte("k"), Value: value}); !errors.Is(err, stage.ErrTooLarge) {
		t.Fatalf("one byte over the limit: %v", err)
	}
	if err := p.Write(kafkatest.Context(t), message.TopicStories, stage.Record{Value: value}); err != nil {
		t.Fatal(err)
	}
	transform(t, p, func(r stage.Record) (stage.Record, error) { return r, errors.New("no") })
	kafkatest.Drain(t, p, stage.NerScope)

	letter := letters(t, p)[0]
	if len(letter.Value) == 0 || !bytes.HasPrefix(value, letter.Value) || letter.Size != len(value) ||
		letter.SHA256 != fmt.Sprintf("%x", sha256.Sum256(value)) || letter.Topic != "" {
		t.Errorf("kept %d of %d bytes, hash %s, topic %q", len(letter.Value), letter.Size, letter.SHA256, letter.Topic)
	}
}

func TestSinkWaitsOutAnOutageAndIsolatesBadRecords(t *testing.T) {
	t.Parallel()
	p := kafkatest.Pipeline(t)
	good := numbered("good", 300)
	write(t, p, append([]string{"rejected", "panics"}, good...)...)
	var (
		mu       sync.Mutex
		failures int
		stored   []string
	)
	kafkatest.Start(t, func(ctx context.Context) error {
		return p.Sink(ctx, stage.NerScope, func(_ context.Context, batch []stage.Record) (rejections []stage.Rejection, _ error) {
			mu.Lock()
			defer mu.Unlock()
			if failures++; failures <= 6 {
				return nil, errors.New("database is down")
			}
			var transaction []string
			for i, r := range batch {
				switch value := string(r.Value); value {
				case "rejected":
					rejections = append(rejections, stage.Rejection{Index: i, Err: errors.New("bad row")})
				case "panics":
					panic("boom")
				default:
					transaction = append(transaction, value)
				}
			}
			stored = append(stored, transaction...)
			return rejections, nil
		})
	})
	kafkatest.Drain(t, p, stage.NerScope)

	mu.Lock()
	defer mu.Unlock()
	if slices.Sort(stored); !slices.Equal(stored, good) {
		t.Errorf("stored %d records, want %d", len(stored), len(good))
	}
	if got := reasons(t, p); len(got) != 2 || got["rejected"] != "bad row" || got["panics"] != "panic: boom" {
		t.Errorf("dead letters = %v", got)
	}
}

func TestPermanentErrorStopsASinkAndCommitsNothing(t *testing.T) {
	t.Parallel()
	p := kafkatest.Pipeline(t)
	write(t, p, "one")
	fatal := errors.New("schema is newer than this program")
	err := p.Sink(kafkatest.Context(t), stage.NerScope, func(context.Context, []stage.Record) ([]stage.Rejection, error) {
		return nil, stage.Permanent(fatal)
	})
	if !errors.Is(err, fatal) {
		t.Fatalf("Sink returned %v", err)
	}
	if positions, err := p.Positions(t.Context(), stage.NerScope); err != nil || positions.Behind() != 1 {
		t.Errorf("positions = %v, %v; want one record waiting", positions, err)
	}
}

func TestCleanStopAndRestartRepeatsNothing(t *testing.T) {
	t.Parallel()
	p := kafkatest.Pipeline(t)
	all := numbered("story", 5000)
	write(t, p, all...)
	working := make(chan struct{})
	signal := sync.OnceFunc(func() { close(working) })
	stop := transform(t, p, func(r stage.Record) (stage.Record, error) {
		signal()
		return r, nil
	})
	<-working
	stop()
	transform(t, p, unchanged)
	kafkatest.Drain(t, p, stage.NerScope)
	if got := values(t, p, message.TopicMentions); !slices.Equal(got, all) {
		t.Errorf("%d records came out, want %d", len(got), len(all))
	}
}
