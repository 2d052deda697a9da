package stage_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rs/zerolog"

	"tenor/shared/stage"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
)

// ops serves a pipeline's endpoints, and returns a function that gets one.
func ops(t *testing.T, p *stage.Pipeline) func(path string) (int, string) {
	t.Helper()
	addr, stop, err := p.ServeOps()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	return func(path string) (int, string) {
		response, err := http.Get("http://" + addr + path)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = response.Body.Close() }()
		body, err := io.ReadAll(response.Body)
		if err != nil {
			t.Fatal(err)
		}
		return response.StatusCode, string(body)
	}
}

func TestOutageShowsInReadinessAndLag(t *testing.T) {
	t.Parallel()
	p := kafkatest.Pipeline(t)
	get := ops(t, p)
	if status, body := get("/readyz"); status != http.StatusServiceUnavailable || body != "starting\n" {
		t.Errorf("before the stage runs: %d %q", status, body)
	}
	write(t, p, numbered("story", 40)...)
	var healed atomic.Bool
	kafkatest.Start(t, func(ctx context.Context) error {
		return p.Sink(ctx, stage.NerScope, func(context.Context, []stage.Record) ([]stage.Rejection, error) {
			if !healed.Load() {
				return nil, errors.New("database is down")
			}
			return nil, nil
		})
	})
	lagging := regexp.MustCompile(`(?s)tenor_lag_records{stage="ner-scope"} 40\n.*tenor_lag_seconds{stage="ner-scope"} [1-9].*tenor_ready 0`)
	child.Await(t, "the lag shows", func() bool {
		_, metrics := get("/metrics")
		return lagging.MatchString(metrics)
	})
	if status, body := get("/readyz"); status != http.StatusServiceUnavailable || !strings.Contains(body, "cannot store") {
		t.Errorf("readiness in an outage: %d %q", status, body)
	}
	if status, _ := get("/healthz"); status != http.StatusOK {
		t.Errorf("health in an outage: %d", status)
	}

	healed.Store(true)
	kafkatest.Drain(t, p, stage.NerScope)
	if status, body := get("/readyz"); status != http.StatusOK {
		t.Errorf("readiness afterwards: %d %q", status, body)
	}
	if _, metrics := get("/metrics"); !strings.Contains(metrics, `tenor_records_handled_total{stage="ner-scope"} 40`) {
		t.Errorf("metrics afterwards:\n%s", metrics)
	}
}

func TestNoStoryTextReachesTheLog(t *testing.T) {
	t.Parallel()
	p := kafkatest.Pipeline(t)
	var log bytes.Buffer
	p.Log = zerolog.New(zerolog.SyncWriter(&log))
	write(t, p, "embargoed error", "embargoed panic")
	stop := transform(t, p, func(r stage.Record) (stage.Record, error) {
		if bytes.HasSuffix(r.Value, []byte("panic")) {
			panic(string(r.Value))
		}
		return r, errors.New(string(r.Value))
	})
	kafkatest.Drain(t, p, stage.NerScope)
	stop()
	if got := log.String(); strings.Contains(got, "embargoed") || !strings.Contains(got, "dead-lettered") || !strings.Contains(got, "panicked") {
		t.Errorf("log:\n%s", got)
	}
}
