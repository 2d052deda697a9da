package e2e

import (
	"io"
	"net/http"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
)

func TestStatusFollowsAStoryThroughTheStages(t *testing.T) {
	t.Parallel()
	d := deploy(t)
	tenor(d.env, "send", examples).succeeds(t)
	aggregate := d.start(stage.Aggregate.Name)
	aggregate.awaitReady(t)
	tenor(d.env, "status").succeeds(t, "ner-scope 0 0 24", "(not running)", "aggregate 1 0 0 -")
	tenor(d.env, "status", "news-01").succeeds(t, "waiting for ner-scope")

	d.start(stage.NerScope.Name)
	kafkatest.Drain(t, d.Pipeline, stage.NerScope)
	tenor(d.env, "status").succeeds(t, "ner-scope 1 24 0 -", "relevance 0 0 24")
	tenor(d.env, "status", "news-01").succeeds(t, "waiting for relevance")

	d.start(stage.Relevance.Name)
	d.drain()
	tenor(d.env, "status", "news-01").succeeds(t, "stored", "current", "Boeing wins")
	tenor(d.env, "status", "news-0").fails(t, "no story")
	says(t, aggregate.get("/metrics"), `tenor_records_handled_total{stage="aggregate"} 24`, `tenor_labels_total{sentiment="negative"}`)
}

func TestDeadLettersAreListedRetriedAndDismissed(t *testing.T) {
	t.Parallel()
	d := deploy(t)
	d.startStages()
	const unzoned = `{"id": "unzoned", "title": "Nike wins an order", "published_at": "2026-03-03 12:00"}`
	tenor(d.env, "send", writeFile(t, "in.jsonl", unzoned)).fails(t)
	if err := d.Write(t.Context(), message.TopicStories, stage.Record{Value: []byte("\x1b[2Jnot JSON")}); err != nil {
		t.Fatal(err)
	}
	// What a fault that has since been mended leaves behind.
	written := time.Now().Add(-time.Hour).Truncate(time.Second)
	err := d.Refuse(t.Context(), message.DeadLetter{
		Stage: stage.NerScope.Name, Reason: "panic: \x1b[2J", Origin: "earlier", Topic: message.TopicStories, WrittenAt: written,
		Value: []byte(`{"id": "mended", "title": "Boeing wins an order", "published_at": "2026-03-03T12:00:00Z"}`),
	})
	if err != nil {
		t.Fatal(err)
	}
	d.drain()

	listed := tenor(d.env, "redrive").succeeds(t, "in.jsonl:1", "not a story", "panic", "dead letters: 3")
	if status := tenor(d.env, "status").succeeds(t, "dead letters: 3 (ingest 1, ner-scope 2)"); strings.Contains(listed+status, "\x1b") {
		t.Error("a letter's control characters reach the terminal")
	}
	tenor(d.env, "status", "unzoned").succeeds(t, "dead letter", "in.jsonl:1")

	tenor(d.env, "redrive", "--retry").succeeds(t, "retried: 2", "left: 1")
	d.drain()
	tenor(d.env, "status").succeeds(t, "dead letters: 2 (ingest 1, ner-scope 1)")
	if got := d.db.Rows("SELECT story_id FROM tenor.stories WHERE received_at = $1", written); len(got) != 1 {
		t.Errorf("stored with the first record's time: %q", got)
	}

	resend := exec.Command(program("tenor"), "send", "--timezone", "UTC", "-")
	resend.Stdin = strings.NewReader(tenor(d.env, "redrive", "--refused").succeeds(t))
	execute(resend, d.env...).succeeds(t)
	d.drain()
	d.db.Expect("SELECT story_id FROM tenor.stories ORDER BY 1", "mended", "unzoned")

	tenor(d.env, "redrive", "--dismiss").succeeds(t)
	tenor(d.env, "status").succeeds(t, "dead letters: 0")
}

func TestBadSettingStopsAServiceWithItsName(t *testing.T) {
	t.Parallel()
	d := deploy(t)
	for _, c := range [][2]string{
		{"ingest", "INGEST_ADDR=nowhere"},
		{"ingest", "KAFKA_BROKERS="},
		{"ner-scope", "TENOR_MODEL=missing"},
		{"ner-scope", "TENOR_COMPANIES=missing"},
		{"relevance", "TENOR_RELEVANCE=missing"},
		{"relevance", "TENOR_PARTITIONS=many"},
		{"aggregate", "DATABASE_URL=postgres://tenor:hunter2@127.0.0.1:port/"},
	} {
		s := d.start(c[0], c[1])
		name, _, _ := strings.Cut(c[1], "=")
		if s.Wait().Success() || !strings.Contains(s.Output(), name) || strings.Contains(s.Output(), "hunter2") {
			t.Errorf("%s with %s said: %s", c[0], c[1], s.Output())
		}
	}
}

func TestEveryServiceIsVisibleAndStopsCleanly(t *testing.T) {
	t.Parallel()
	d := deploy(t)
	for _, name := range serviceNames {
		s := d.start(name)
		s.awaitReady(t)
		says(t, s.get("/healthz"), "ok")
		says(t, s.get("/metrics"), "tenor_ready 1")
		execute(exec.Command(program(name), "--health"), append(d.env, "TENOR_OPS_ADDR="+s.ops)...).succeeds(t)
		if state := s.Stop(syscall.SIGTERM); !state.Success() {
			t.Errorf("%s: %v", name, state)
		}
	}
}

func (s service) get(path string) string { return get("http://" + s.ops + path) }

// get returns a page, or else why not.
func get(url string) string {
	response, err := http.Get(url)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	page, _ := io.ReadAll(response.Body)
	return string(page)
}

func (s service) awaitReady(t *testing.T) {
	t.Helper()
	child.Await(t, "the service is ready", func() bool {
		if !s.Running() {
			t.Fatal("the service has ended")
		}
		return s.get("/readyz") == "ok\n"
	})
}
