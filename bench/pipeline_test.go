package bench

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"tenor/services/aggregate/storetest"
	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
	"tenor/testbed/pgtest"
)

// pipeline is topics on Apache Kafka and a database, with the services that have been started on them.
type pipeline struct {
	*stage.Pipeline
	b      *testing.B
	env    []string
	ingest string
	db     storetest.DB
	sent   int
}

type broker struct {
	kafkatest.Node
	data string
}

// startKafka gives the broker the optimising compiler, which the tests' broker does without.
func startKafka(b *testing.B) broker {
	b.Setenv("KAFKA_JVM_FLAGS", "-Xms1g -Xmx1g -XX:+UseParallelGC")
	data := b.TempDir()
	return broker{kafkatest.StartCluster(b, [][]kafkatest.Listener{nil}, "log.dirs="+data)[0], data}
}

// bytes is the size of a topic's log.
func (k broker) bytes(topic string) (sum float64) {
	for _, segment := range must(filepath.Glob(filepath.Join(k.data, topic+"-*", "*.log"))) {
		sum += float64(must(os.Stat(segment)).Size())
	}
	return sum
}

func newPipeline(b *testing.B, kafka broker, model string) *pipeline {
	p := &pipeline{b: b, ingest: child.FreeAddr()}
	database := pgtest.New(b)
	p.env = []string{
		"KAFKA_BROKERS=" + kafka.Addr, fmt.Sprint("TENOR_PREFIX=bench", time.Now().UnixNano()),
		"DATABASE_URL=" + database, "TENOR_MODEL=" + model, "INGEST_ADDR=" + p.ingest,
	}
	p.Pipeline, p.db = kafkatest.Connect(b, p.env...), storetest.Connect(b, database)
	return p
}

func (p *pipeline) start(name string, env ...string) *child.Process {
	ops := child.FreeAddr()
	process := child.Start(p.b, slices.Concat(p.env, env, []string{"TENOR_OPS_ADDR=" + ops}), program(name))
	child.Await(p.b, name+" is ready", func() bool {
		response, err := http.Get("http://" + ops + "/readyz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
	return process
}

// next returns a file of stories that the pipeline has not seen.
func (p *pipeline) next(n int) input {
	p.sent += n
	return write(n, func(i int) message.Story { return nth(p.sent - n + i) })
}

func (p *pipeline) drain(stages ...stage.Stage) { must(0, p.Drain(p.b.Context(), stages...)) }

// throughput returns the stories a second from a file to Postgres.
func (p *pipeline) throughput(n int) float64 {
	in := p.next(n)
	start := time.Now()
	run(p.env, program(stage.Ingest), in.path)
	p.drain(stage.Stages...)
	rate := in.stories / time.Since(start).Seconds()
	p.db.Expect("SELECT count(*) FROM tenor.stories", fmt.Sprint(p.sent))
	return rate
}

func BenchmarkPipeline(b *testing.B) {
	kafka, theirs := startKafka(b), spacyTwice()
	for _, name := range models {
		b.Run(name, func(b *testing.B) {
			p := newPipeline(b, kafka, name)
			for _, s := range stage.Stages {
				p.start(s.Name)
			}
			p.throughput(enough(name)) // warms the broker's compiler
			rate := p.throughput(2 * enough(name))
			compare("the pipeline with `"+name+"`, Kafka and Postgres on two cores", "stories", rate, spacyName+" on both", theirs)

			p.start(stage.Ingest)
			waits := p.latencies(rate/3, 20*time.Second)
			limits.add("acknowledgement to visible row, `%s`, %.0f stories of 3 KB a second | median %.0f ms, p99 %.0f ms",
				name, rate/3, milliseconds(quantile(waits, 0.5)), milliseconds(quantile(waits, 0.99)))
		})
	}
}

// latencies posts single stories on a schedule that does not wait for answers, and polls for their rows.
func (p *pipeline) latencies(rate float64, lasting time.Duration) (waits []time.Duration) {
	var bodies [][]byte
	for ; len(bodies) < int(rate*lasting.Seconds()); p.sent++ {
		if s := nth(p.sent); size(s) > 2500 && size(s) < 3500 || p.sent%len(news()) == 0 {
			bodies = append(bodies, must(message.Encode(s)))
		}
	}
	type posted struct {
		key string
		at  time.Time
	}
	acknowledged := make(chan posted, len(bodies))
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 100}}
	var posts sync.WaitGroup
	defer posts.Wait()
	start := time.Now()
	for i, body := range bodies {
		posts.Go(func() {
			time.Sleep(time.Until(start.Add(time.Duration(float64(i) / rate * float64(time.Second)))))
			reply := must(message.Decode[struct {
				Results []message.Story `json:"results"`
			}](read(client.Post("http://"+p.ingest+"/stories", "application/json", bytes.NewReader(body)))))
			acknowledged <- posted{reply.Results[0].Key, time.Now()}
		})
	}
	for pending := map[string]time.Time{}; len(waits) < len(bodies); time.Sleep(5 * time.Millisecond) {
		for len(acknowledged) > 0 || len(pending) == 0 {
			story := <-acknowledged
			pending[story.key] = story.at
		}
		keys := make([]string, 0, len(pending))
		for key := range pending {
			keys = append(keys, key)
		}
		for _, key := range p.db.Rows("SELECT story_key FROM tenor.stories WHERE story_key = ANY($1)", keys) {
			waits = append(waits, time.Since(pending[key]))
			delete(pending, key)
		}
	}
	return waits
}

// BenchmarkCopies uses the default model, beside which the broker takes almost none of the two cores.
func BenchmarkCopies(b *testing.B) {
	p := newPipeline(b, startKafka(b), models[1])
	var rates [2]float64
	var copies []*child.Process
	for i := range rates {
		copies = append(copies, p.start(stage.NerScope.Name, "GOMAXPROCS=1"))
		time.Sleep(5 * time.Second) // for the group to share out the partitions
		in := p.next((i + 1) * enough(models[1]))
		start := time.Now()
		run(p.env, program(stage.Ingest), in.path)
		p.drain(stage.NerScope)
		rates[i] = in.stories / time.Since(start).Seconds()
	}
	for _, process := range copies {
		process.Stop(syscall.SIGTERM)
	}
	limits.add("two one-core copies of `ner-scope` against one, `%s` | %.2f times", models[1], rates[1]/rates[0])
}
