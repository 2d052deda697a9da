package store_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"tenor/services/aggregate/storetest"
	"tenor/shared/message"
	"tenor/testbed/pgtest"
)

var (
	scaleRows = flag.Int("rows", 10_000_000, "rows of story_sentiment in BenchmarkScale")
	scaleURL  = flag.String("database", "", "an empty database for BenchmarkScale to fill and leave, or one that it left")
)

// BenchmarkScale times the documented queries on a year of news, and writes beside those into an empty database.
func BenchmarkScale(b *testing.B) {
	url := *scaleURL
	if url == "" {
		url = pgtest.New(b)
	}
	full := &fixture{DB: storetest.Connect(b, url), t: b, store: open(b, url)}
	if err := full.store.Migrate(b.Context()); err != nil {
		b.Fatal(err)
	}
	if len(full.Rows("SELECT FROM tenor.stories LIMIT 1")) == 0 {
		year, err := os.ReadFile("testdata/year.sql")
		if err == nil {
			_, err = full.Exec(b.Context(), strings.ReplaceAll(string(year), "{stories}", fmt.Sprint(*scaleRows/10)))
		}
		if err != nil {
			b.Fatal(err)
		}
		full.Rows("VACUUM ANALYZE")
		full.Rows("CHECKPOINT")
	}
	for _, q := range questions(b) {
		b.Run(q.heading, func(b *testing.B) {
			rows := len(full.Rows(q.sql))
			for b.Loop() {
				full.Rows(q.sql)
			}
			b.ReportMetric(float64(rows), "rows")
		})
	}
	joined := `SELECT t.title, e.text FROM tenor.story_sentiment s JOIN tenor.stories t USING (story_key)
		JOIN tenor.evidence e USING (story_key, entity_id) WHERE s.ticker = 'BA' AND s.published_at >= '2026-03-09'`
	b.Run("three views joined", func(b *testing.B) {
		for b.Loop() {
			full.Rows(joined)
		}
	})
	for name, hours := range map[string]float64{"live writes": 1, "backfill writes": 365 * 24} {
		b.Run(name, func(b *testing.B) {
			const batch, warmUp = 25, 400
			databases := [2]*fixture{newFixture(b), full}
			write := func(batches int) (spent [2]time.Duration) {
				for range batches {
					stories := make([]analysed, batch)
					for i := range stories {
						stories[i] = madeUp(at(7*24 - hours*rand.Float64()))
					}
					for i, f := range databases {
						began := time.Now()
						f.write(stories...)
						spent[i] += time.Since(began)
					}
				}
				return spent
			}
			cold := write(warmUp)
			databases[0] = newFixture(b)
			spent := write(warmUp / 2)
			b.ReportMetric(float64(cold[1])/float64(cold[0]), "cold/empty")
			b.ReportMetric(spent[1].Seconds()*1000/(warmUp/2*batch), "ms/story")
			b.ReportMetric(float64(spent[1])/float64(spent[0]), "full/empty")
		})
	}
}

// madeUp is a story of 3 KB whose entities are drawn as in year.sql.
func madeUp(published time.Time) analysed {
	var text strings.Builder
	var entities []message.Entity
	for place := range 10 {
		name := fmt.Sprint("C", place+int(math.Pow(50000, (float64(place)+rand.Float64())/10)))
		e := company(name, 2*rand.Float64()-1, name+" ")
		switch name {
		case "C1":
			e.Ticker = "AAPL"
		case "C12":
			e.Ticker = "BA"
		}
		entities = append(entities, e)
		text.WriteString(name + " ")
		for range 50 {
			fmt.Fprintf(&text, "w%x ", rand.IntN(1<<16))
		}
	}
	return tell(story{ID: fmt.Sprint(rand.Uint64()), Text: text.String(), PublishedAt: published}, entities...)
}
