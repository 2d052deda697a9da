package feeds

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tenor/services/ingest/publish"
	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// bystander is a server that nobody has asked us to fetch from.
func bystander(t *testing.T) string {
	return serve(t, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was fetched", r.URL) })
}

func list(t *testing.T, addresses string) (l List) {
	t.Helper()
	if err := l.UnmarshalText([]byte(addresses)); err != nil {
		t.Fatal(err)
	}
	return l
}

func start(t *testing.T, p *stage.Pipeline, address string, silence time.Duration) (stop func()) {
	poller, addresses := Poller{Pipeline: p, Publisher: publish.New(p), Interval: 5 * time.Millisecond, Silence: silence}, list(t, address)
	return kafkatest.Start(t, func(ctx context.Context) error { return poller.Run(ctx, addresses) })
}

func TestEachRevisionIsSentOnceAcrossRestarts(t *testing.T) {
	var version, unchanged atomic.Int32
	link := bystander(t)
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		tag := fmt.Sprintf(`"%d"`, version.Load())
		if r.Header.Get("If-None-Match") == tag {
			unchanged.Add(1)
			w.WriteHeader(http.StatusNotModified)
			return
		}
		w.Header().Set("ETag", tag)
		_, _ = fmt.Fprintf(w, `<rss><channel><title>Wire</title><item><title>Steady</title><link>%s/1</link></item>
			<item><guid>2</guid><title>Version %s</title></item><item><title>Bad</title><pubDate>soon</pubDate></item></channel></rss>`, link, tag)
	})
	p := kafkatest.Pipeline(t)
	for run, want := range []int{2, 2, 3} {
		version.Store(int32(run / 2))
		stop, before := start(t, p, address, time.Hour), unchanged.Load()
		child.Await(t, "conditional requests", func() bool { return unchanged.Load() > before+1 })
		stop()
		if stories, letters := kafkatest.Read(t, p, message.TopicStories), kafkatest.Read(t, p, message.TopicDeadLetters); len(stories) != want || len(letters) != 1 {
			t.Fatalf("run %d: got %d stories and %d dead letters, want %d and 1", run, len(stories), len(letters), want)
		}
	}
}

func TestASilentFeedShowsInItsStateAndMetrics(t *testing.T) {
	p := kafkatest.Pipeline(t)
	start(t, p, serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<rss/>") })+"/?key=secret", time.Millisecond)
	child.Await(t, "the gauge", func() bool {
		families, _ := p.Metrics.Gather()
		for _, family := range families {
			if family.GetName() == "tenor_feed_silent" {
				return family.GetMetric()[0].GetGauge().GetValue() == 1
			}
		}
		return false
	})
	states, err := States(kafkatest.Context(t), p)
	if err != nil || len(states) != 1 || !strings.HasPrefix(states[0].Describe(time.Now()), "silent") || strings.Contains(states[0].Name, "secret") {
		t.Errorf("got %+v, %v", states, err)
	}
}

func TestAFaultyFeedIsRecordedAndPolledLessOften(t *testing.T) {
	p, elsewhere := kafkatest.Pipeline(t), bystander(t)
	for cause, c := range map[string]struct {
		handler http.HandlerFunc
		wait    time.Duration
	}{
		"HTTP 429": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "600")
			w.WriteHeader(http.StatusTooManyRequests)
		}, 10 * time.Minute},
		"not an RSS": {func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html><p>Sign in</p>") }, 2 * time.Minute},
		"too large":  {func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, maxFeedBytes+1)) }, 2 * time.Minute},
		"redirected": {func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, elsewhere, http.StatusFound) }, 2 * time.Minute},
		"Timeout":    {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, 2 * time.Minute},
	} {
		f := feed{Poller: &Poller{Pipeline: p, Publisher: publish.New(p), Interval: time.Minute}, address: list(t, serve(t, c.handler))[0], client: newClient()}
		if cause == "Timeout" {
			f.client.Timeout = 50 * time.Millisecond
		}
		if wait, err := f.poll(kafkatest.Context(t)); err != nil || wait != c.wait || f.state.Failures != 1 || !strings.Contains(f.state.Error, cause) {
			t.Errorf("%s: got %s, %v, %+v", cause, wait, err, f.state)
		}
	}
	if stories := kafkatest.Read(t, p, message.TopicStories); len(stories) > 0 {
		t.Errorf("got %v", stories)
	}
	if got := backoff(time.Minute, 1000, 24*time.Hour); got != maxBackoff {
		t.Errorf("the longest wait is %s", got)
	}
}

func TestList(t *testing.T) {
	const want = "[https://a.example/?s=BA,GE http://b.example/rss]"
	if got := fmt.Sprint(list(t, "https://a.example/?s=BA,GE,http://b.example/rss, http://b.example/rss")); got != want {
		t.Errorf("got %s", got)
	}
	if new(List).UnmarshalText([]byte("file:///news.rss")) == nil {
		t.Error("a file was taken as a feed")
	}
}
