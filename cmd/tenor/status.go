package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"tenor/services/ingest/feeds"
	"tenor/shared/message"
	"tenor/shared/stage"
)

type statusCommand struct {
	ID string `arg:"" optional:"" help:"A story's id or key, to say where that story is."`
	pipelineFlags
}

func (c *statusCommand) Run(ctx context.Context) error {
	where := c.pipeline()
	p, err := where.open()
	if err != nil {
		return err
	}
	defer p.Close()
	asking, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	waiting, err := findLetters(asking, p)
	if err != nil {
		return err
	}
	if c.ID != "" {
		return trace(ctx, where, p, c.ID)
	}
	// A part that fails does not hide the others: an outage is when they are wanted.
	return errors.Join(showStages(ctx, p), showOutbox(ctx, where), showFeeds(ctx, p), showLetters(ctx, waiting))
}

func showStages(ctx context.Context, p *stage.Pipeline) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "stage\tcopies\tdone\tbehind\toldest waiting") // Flush reports errors
	var failures error
	for _, s := range stage.Stages {
		row, err := stageRow(ctx, p, s)
		if err != nil {
			row, failures = "?\t?\t?\t?", errors.Join(failures, fmt.Errorf("%s: %w", s.Name, err))
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\n", s.Name, row)
	}
	return errors.Join(failures, table.Flush())
}

func stageRow(ctx context.Context, p *stage.Pipeline, s stage.Stage) (string, error) {
	copies, err := p.Copies(ctx, s)
	if err != nil {
		return "", err
	}
	positions, err := p.Positions(ctx, s)
	if err != nil {
		return "", err
	}
	waited, err := p.Waiting(ctx, s, positions)
	oldest := "-"
	if positions.Behind() > 0 {
		oldest = waited.Round(100 * time.Millisecond).String()
	}
	if copies == 0 {
		oldest += "  (not running)"
	}
	var done int64
	for _, at := range positions {
		done += at.Next
	}
	return fmt.Sprintf("%d\t%d\t%d\t%s", copies, done, positions.Behind(), oldest), err
}

func showOutbox(ctx context.Context, where settings) error {
	if where.require("DATABASE_URL") != nil {
		return nil // Kafka alone says most of it
	}
	db, err := where.database()
	if err != nil {
		return err
	}
	defer db.Close()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	unpublished, err := db.Unpublished(ctx)
	if err != nil {
		return fmt.Errorf("DATABASE_URL: %w", err)
	}
	fmt.Printf("\nchanges in Postgres waiting for the entity topic: %d\n", unpublished)
	return nil
}

func showFeeds(ctx context.Context, p *stage.Pipeline) error {
	states, err := feeds.States(ctx, p)
	if len(states) > 0 {
		fmt.Println("\nfeeds:")
	}
	for _, state := range states {
		fmt.Println(" ", printable(state.Name+": "+state.Describe(time.Now())))
	}
	return err
}

func showLetters(ctx context.Context, waiting letters) error {
	const shown = 5
	var latest []message.DeadLetter
	byStage, total := map[string]int{}, 0
	err := waiting.each(ctx, func(letter message.DeadLetter) error {
		byStage[letter.Stage]++
		total++
		latest = append(latest[max(0, len(latest)-shown+1):], letter)
		return nil
	})
	if err != nil {
		return err
	}
	fmt.Printf("\ndead letters: %d", total)
	if total > 0 {
		var counts []string
		for _, name := range slices.Sorted(maps.Keys(byStage)) {
			counts = append(counts, fmt.Sprintf("%s %d", printable(name), byStage[name]))
		}
		fmt.Printf(" (%s); tenor redrive lists them all", strings.Join(counts, ", "))
	}
	fmt.Println()
	for _, letter := range latest {
		fmt.Println(" ", shorten(describeLetter(letter), 160))
	}
	return nil
}
