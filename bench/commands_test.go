package bench

import (
	"bytes"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"tenor/shared/stage"
	"tenor/testbed/child"
)

// BenchmarkCommands fills a database over HTTP, and then times what reads it.
func BenchmarkCommands(b *testing.B) {
	p := newPipeline(b, startKafka(b), "fast")
	p.start(stage.Ingest)
	p.post(enough("fast")) // warms the broker's compiler
	limits.add("`POST /stories`, 200 a request, one at a time | %.0f stories a second", p.post(enough("fast")))
	for _, s := range stage.Stages {
		p.start(s.Name)
	}
	p.drain(stage.Stages...)

	addr, client := child.FreeAddr(), new(http.Client)
	child.Start(b, p.env, program("tenor"), "serve", "--addr", addr)
	child.Await(b, "the explorer answers", func() bool {
		response, err := client.Get("http://" + addr)
		return err == nil && response.Body.Close() == nil
	})
	busiest := p.db.Rows("SELECT entity_id FROM tenor.sentiment_daily GROUP BY 1 ORDER BY sum(stories) DESC LIMIT 1")[0]
	var slowest time.Duration
	for _, query := range []string{"window=month", "q=a", "range=decade&entity=" + url.QueryEscape(busiest)} {
		times := make([]time.Duration, 11)
		for i := range times {
			start := time.Now()
			read(client.Get("http://" + addr + "/?" + query))
			times[i] = time.Since(start)
		}
		slowest = max(slowest, quantile(times, 0.5))
	}
	limits.add("the explorer's slowest page, over %d stories | %.0f ms", p.sent, milliseconds(slowest))

	// Another method is another version, for no more work.
	rescore := run(p.env, program("tenor"), "rescore", "--relevance", "sentence", "--switch")
	limits.add("`tenor rescore --switch`, `fast` | %.0f stories a second", float64(p.sent)/rescore.wall.Seconds())
}

// post returns the stories a second that ingest acknowledges.
func (p *pipeline) post(n int) float64 {
	in := p.next(n)
	lines := slices.Collect(bytes.Lines(must(os.ReadFile(in.path))))
	start := time.Now()
	for batch := range slices.Chunk(lines, 200) {
		read(http.Post("http://"+p.ingest+"/stories", "application/json", bytes.NewReader(slices.Concat(batch...))))
	}
	return in.stories / time.Since(start).Seconds()
}

// read returns the body of an answer that must be a success.
func read(response *http.Response, err error) []byte {
	body := must(io.ReadAll(must(response, err).Body))
	if must(0, response.Body.Close()); response.StatusCode != http.StatusOK {
		panic(response.Status + ": " + string(body))
	}
	return body
}

func BenchmarkTrain(*testing.B) {
	spent := run(nil, program("tenor"), "train", "-o", filepath.Join(work, "new.tenor"), "../training/data/sentences.jsonl", "../training/data/stories.jsonl")
	limits.add("`tenor train` on `training/data/{sentences,stories}.jsonl` | %.0f s, using %.1f cores", spent.wall.Seconds(), spent.cpu.Seconds()/spent.wall.Seconds())
}
