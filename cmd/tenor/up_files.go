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
	"tenor/services/ingest/readers"
	"tenor/shared/stage"
)

// takeIn sends files, waits until they and any backlog are stored, and shows the top entities.
// Records that were refused on the way do not stop it.
func takeIn(ctx context.Context, p *stage.Pipeline, db *store.Store, paths []string, options readers.Options) (refused, err error) {
	before, err := findLetters(ctx, p)
	if err != nil {
		return nil, err
	}
	var summary readers.Summary
	if len(paths) > 0 {
		if summary, err = sendFiles(ctx, p, paths, options); err != nil {
			return nil, err
		}
	}
	if err := catchUp(ctx, p); err != nil {
		return nil, err
	}
	after, err := findLetters(ctx, p)
	if err != nil {
		return nil, err
	}
	if n := after.dismissed.Behind() - before.dismissed.Behind(); n > 0 {
		refused = fmt.Errorf("%d records were dead-lettered; tenor redrive lists the reasons", n)
	}
	return cmp.Or(refused, summary.Err()), showTop(ctx, db)
}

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
