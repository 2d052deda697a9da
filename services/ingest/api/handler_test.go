package api

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"tenor/services/ingest/publish"
	"tenor/services/ingest/readers"
	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/kafkatest"
	"tenor/testbed/proxy"
)

const story = `{"id":"1","source":"wire","title":"Boeing halts deliveries"}`

func post(h *Handler, target, body string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodPost, target, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	reply := httptest.NewRecorder()
	h.ServeHTTP(reply, request)
	return reply
}

func TestEachRecordHasAResultAndIsInKafka(t *testing.T) {
	p := kafkatest.Pipeline(t)
	reply := post(New(publish.New(p), readers.Options{}, ""), "/stories", "["+story+`,{"title":"a","date":"2024-01-01 10:00"}]`)
	got, err := message.Decode[receipt](reply.Body.Bytes())
	if err != nil || reply.Code != http.StatusMultiStatus || got.Accepted != 1 || got.Refused != 1 || !strings.Contains(got.Results[1].Error, "timezone") {
		t.Fatalf("got %d %s", reply.Code, reply.Body)
	}
	stories := kafkatest.Read(t, p, message.TopicStories)
	if len(stories) != 1 || string(stories[0].Key) != got.Results[0].Key || !bytes.Contains(stories[0].Value, []byte(got.Results[0].Revision)) {
		t.Errorf("Kafka has %v after %s", stories, reply.Body)
	}
	if letters := kafkatest.Read(t, p, message.TopicDeadLetters); len(letters) != 1 {
		t.Errorf("got %d dead letters", len(letters))
	}
}

func TestRequests(t *testing.T) {
	p := kafkatest.Pipeline(t)
	h := New(publish.New(p), readers.Options{}, "secret")
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, _ = io.WriteString(w, story)
	_ = w.Close()
	taken := 0
	for _, c := range []struct {
		target, body, header, value string
		status                      int
	}{
		{"/stories", story, "Content-Type", "application/x-www-form-urlencoded", 200}, // curl's default
		{"/stories", zipped.String(), "Content-Encoding", "gzip", 200},
		{"/stories", "Boeing halts deliveries", "Content-Type", "text/plain", 200},
		{"/stories?map=title=Kopf&timezone=UTC&date-order=dmy", "Kopf,Date\nCaf\xe9,01/02/2024 10:00", "Content-Type", "text/csv; charset=latin1", 200},
		{"/stories", "garbage", "Content-Type", "application/json", 422},
		{"/stories", "garbage", "Content-Type", "", 422},
		{"/stories", "", "Content-Type", "application/json", 400},
		{"/stories?zone=UTC", story, "Content-Type", "", 400},
		{"/stories", story, "Authorization", "", 401},
		{"/stories", story, "Authorization", "Bearer secre", 401},
		{"/stories", story, "Origin", "http://example.com", 403}, // the request's own host, as after rebinding
		{"/stories", story, "Origin", "null", 403},
		{"/stories", story, "Sec-Fetch-Site", "cross-site", 403},
		{"/", story, "Content-Type", "", 404},
		{"/stories", story, "Content-Type", "multipart/form-data", 415},
		{"/stories", strings.Repeat(story+"\n", maxRecords+1), "Content-Type", "", 413},
		{"/stories", story + strings.Repeat(" ", maxBodyBytes), "Content-Type", "", 413},
	} {
		reply := post(h, c.target, c.body, "Authorization", "Bearer secret", c.header, c.value)
		if reply.Code != c.status {
			t.Errorf("%s with %s: %s: got %d %.200s, want %d", c.target, c.header, c.value, reply.Code, reply.Body, c.status)
		}
		if c.status == http.StatusOK {
			taken++
		}
	}
	if got := len(kafkatest.Read(t, p, message.TopicStories)); got != taken {
		t.Errorf("Kafka has %d stories, want %d", got, taken)
	}
}

func wantRetry(t *testing.T, reply *httptest.ResponseRecorder) {
	t.Helper()
	if reply.Code != http.StatusServiceUnavailable || reply.Header().Get("Retry-After") == "" {
		t.Errorf("got %d %v %s", reply.Code, reply.Header(), reply.Body)
	}
}

func TestASilentKafkaIsNeverAnsweredWithSuccess(t *testing.T) {
	env := kafkatest.Env(t)
	config, err := stage.Load[stage.Config](env...)
	if err != nil {
		t.Fatal(err)
	}
	network := proxy.New(t, config.Brokers[0])
	network.Set(proxy.LoseAll)
	config.Brokers = []string{network.Addr()}
	p, err := stage.Open(config, zerolog.Nop())
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	h := New(publish.New(p), readers.Options{}, "")
	h.writeFor = 200 * time.Millisecond
	wantRetry(t, post(h, "/stories", story))
}

func TestOverloadIsShedAndPasses(t *testing.T) {
	h := New(publish.New(kafkatest.Pipeline(t)), readers.Options{}, "")
	h.queueFor = 50 * time.Millisecond
	h.budget.TryAcquire(budgetBytes)
	wantRetry(t, post(h, "/stories", story))
	h.budget.Release(budgetBytes)
	h.queueFor = time.Minute
	if reply := post(h, "/stories", story); reply.Code != http.StatusOK {
		t.Errorf("got %d %s", reply.Code, reply.Body)
	}
}

func BenchmarkPost(b *testing.B) {
	for _, stories := range []int{1, 100} {
		b.Run(fmt.Sprint(stories, "-stories"), func(b *testing.B) {
			h := New(publish.New(kafkatest.Pipeline(b)), readers.Options{}, "")
			var body strings.Builder
			for i := range stories {
				fmt.Fprintf(&body, `{"title":"%d","text":"%s"}`+"\n", i, strings.Repeat("Boeing halts deliveries. ", 120))
			}
			for b.Loop() {
				if reply := post(h, "/stories", body.String()); reply.Code != http.StatusOK {
					b.Fatal(reply.Body)
				}
			}
		})
	}
}
