package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"tenor/services/aggregate/store"
	"tenor/shared/message"
	"tenor/shared/stage"
)

// catchUp waits until what has been sent so far is stored, showing how far each stage is behind.
func catchUp(ctx context.Context, p *stage.Pipeline) error {
	drained := make(chan error, 1)
	go func() { drained <- p.Drain(ctx, stage.Stages...) }()
	line := newProgress()
	defer line.clear()
	for tick := time.Tick(500 * time.Millisecond); ; {
		select {
		case err := <-drained:
			return err
		case <-tick:
		}
		var counts []string
		for _, s := range stage.Stages {
			if positions, err := p.Positions(ctx, s); err == nil { // Drain reports an outage
				counts = append(counts, fmt.Sprintf("%s %d", s.Name, positions.Behind()))
			}
		}
		line.show("stories waiting: " + strings.Join(counts, ", "))
	}
}

func showTop(ctx context.Context, db *store.Store) error {
	top, err := db.Top(ctx, 12)
	if err != nil || len(top) == 0 {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "\nentity\tticker\tstories\tpositive\tneutral\tnegative\tscore") // Flush reports errors
	for _, e := range top {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\t%d\t%+.2f\n", shorten(e.Name, 32), printable(e.Ticker), e.Stories, e.Positive, e.Neutral, e.Negative, e.Score)
	}
	return table.Flush()
}

// waysIn are the addresses of a running tenor up.
type waysIn struct {
	pipeline              *stage.Pipeline
	where                 settings
	database, ingest, ops string
}

func (w waysIn) show() error {
	config, err := stage.Load[stage.Config](w.where.overrides...)
	if err != nil {
		return err
	}
	fmt.Printf(`
SQL      psql "%s" -c 'TABLE tenor.sentiment_daily'
Kafka    kcat -C -b %s -t %s
Send     tenor send%s FILE, or POST to http://%s/stories
Metrics  http://%s/metrics

Running. Ctrl-C stops.
`, cmp.Or(w.database, "$DATABASE_URL"), strings.Join(config.Brokers, ","), w.pipeline.Name(message.TopicStorySentiment), w.where.flag(), w.ingest, w.ops)
	return nil
}
