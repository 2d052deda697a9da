package service

import (
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"tenor/embedded/broker"
	"tenor/services/ingest/readers"
	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/kafkatest"
	"tenor/testbed/sharedtest"
)

func TestOffLoopbackNeedsAToken(t *testing.T) {
	for addr, open := range map[string]bool{"127.0.0.1:1": false, "[::1]:1": false, "localhost:1": false, ":1": true, "0.0.0.0:1": true, "news.example:1": true} {
		if _, err := stage.Load[Config]("INGEST_ADDR=" + addr); (err != nil) != open {
			t.Errorf("%s with no token: %v", addr, err)
		}
		if _, err := stage.Load[Config]("INGEST_ADDR="+addr, "INGEST_TOKEN=secret"); err != nil {
			t.Errorf("%s with a token: %v", addr, err)
		}
	}
}

func TestServeTakesItsSettingsFromTheEnvironment(t *testing.T) {
	config, err := stage.Load[Config]("INGEST_ADDR=127.0.0.1:0", "INGEST_TIMEZONE=Asia/Tokyo", "INGEST_MAP=title=Kopf,published_at=Zeit")
	if err != nil {
		t.Fatal(err)
	}
	listener, err := Listen(config)
	if err != nil {
		t.Fatal(err)
	}
	p := kafkatest.Pipeline(t)
	kafkatest.Start(t, func(ctx context.Context) error { return Serve(ctx, p, config, listener) })
	reply, err := http.Post("http://"+listener.Addr().String()+"/stories", "application/json", strings.NewReader(`{"Kopf":"Up","Zeit":"2024-01-01 09:00"}`))
	if err != nil {
		t.Fatal(err)
	}
	_ = reply.Body.Close()
	if got := kafkatest.Read(t, p, message.TopicStories); len(got) != 1 || !strings.Contains(string(got[0].Value), "2024-01-01T00:00:00Z") {
		t.Errorf("%s, and Kafka has %v", reply.Status, got)
	}
}

func TestFilesReachKafkaWholeAndInOrder(t *testing.T) {
	const stories, revisions = 50, 100
	var content strings.Builder
	for i := range stories * revisions {
		fmt.Fprintf(&content, `{"source":"wire","id":%d,"title":"%d"}`+"\n", i%stories, i/stories)
	}
	largest := strings.Repeat(`\u0001`, message.MaxStoryBytes-1) // the most that escaping can add
	content.WriteString(`{"title":"0","text":"` + largest + `"}` + "\n")
	content.WriteString(`{"title":"` + strings.Repeat("a", readers.MaxRecordBytes) + `"}`)
	path := filepath.Join(t.TempDir(), "news.jsonl")
	if err := os.WriteFile(path, []byte(content.String()), 0o600); err != nil {
		t.Fatal(err)
	}

	p := kafkatest.Pipeline(t)
	var report strings.Builder
	summary, err := SendFiles(kafkatest.Context(t), p, []string{path}, readers.Options{}, &report)
	if err != nil || summary.Err() == nil || !strings.Contains(report.String(), "news.jsonl:5002: record 5002: the record is too large") ||
		!strings.Contains(report.String(), "5002 read: 5001 accepted, 1 refused") {
		t.Fatalf("got %v and %s", err, &report)
	}
	seen, records := map[string]int{}, kafkatest.Read(t, p, message.TopicStories)
	for _, r := range records {
		s, err := message.DecodeStory(r.Value, r.Time)
		if err != nil || s.Key != string(r.Key) || s.Title != strconv.Itoa(seen[s.Key]) {
			t.Fatalf("revision %d is %.200s, %v", seen[s.Key], r.Value, err)
		}
		seen[s.Key]++
	}
	if letters := kafkatest.Read(t, p, message.TopicDeadLetters); len(records) != summary.Accepted || len(letters) != 1 {
		t.Errorf("Kafka has %d stories and %d dead letters", len(records), len(letters))
	}
}

func TestAnInterruptedSendFails(t *testing.T) {
	p := kafkatest.Pipeline(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	path := filepath.Join(sharedtest.Root(t), "examples", "news.jsonl")
	if _, err := SendFiles(ctx, p, []string{path}, readers.Options{}, io.Discard); err == nil || !strings.Contains(err.Error(), "interrupted") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkSend counts the broker's work too, since it runs in this process.
func BenchmarkSend(b *testing.B) {
	packed, err := os.Open(sharedtest.Path(b, "data/research/stories/stream.jsonl.gz"))
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = packed.Close() }()
	text, err := gzip.NewReader(packed)
	if err != nil {
		b.Fatal(err)
	}
	content, err := io.ReadAll(text)
	path := filepath.Join(b.TempDir(), "stream.jsonl")
	if err := cmp.Or(err, os.WriteFile(path, content, 0o600)); err != nil {
		b.Fatal(err)
	}
	kafka, err := broker.Start(b.TempDir(), zerolog.Nop())
	if err != nil {
		b.Fatal(err)
	}
	defer kafka.Stop()
	p := kafkatest.Connect(b, "KAFKA_BROKERS="+kafka.Addr())

	sent, before := 0, cpuTime()
	for b.Loop() {
		summary, err := SendFiles(b.Context(), p, slices.Repeat([]string{path}, 5), readers.Options{}, io.Discard)
		if err := cmp.Or(err, summary.Err()); err != nil {
			b.Fatal(err)
		}
		sent += summary.Accepted
	}
	b.ReportMetric(float64(sent)/b.Elapsed().Seconds(), "stories/s")
	b.ReportMetric(float64(sent)/(cpuTime()-before).Seconds(), "stories/cpu-s")
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
