package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"

	"tenor/services/aggregate/store"
	"tenor/shared/message"
)

const flipsShown = 10

type rescoreCommand struct {
	Switch bool   `xor:"action" help:"Show the new answers in every view, after scoring whatever is not yet scored."`
	BackTo string `xor:"action" placeholder:"VERSION" help:"Show the stored answers of a version that --list names. Nothing is scored."`
	List   bool   `xor:"action" help:"List the versions that have scored the current stories."`

	modelFlags    `embed:""`
	pipelineFlags `embed:""`
}

func (c *rescoreCommand) Run(ctx context.Context) error {
	db, err := c.pipeline().database()
	if err != nil {
		return err
	}
	defer db.Close()
	if c.List {
		return printVersions(ctx, db)
	}
	pass, err := c.pass(ctx, db)
	if err != nil {
		return err
	}
	progress := newProgress()
	pass.Progress = func(t store.Tally) { progress.show(fmt.Sprintf("%d scored, %d switched", t.Scored, t.Switched)) }
	tally, err := db.Rescore(ctx, pass)
	progress.clear()
	fmt.Printf("%s: %d stories scored, %d switched\n", printable(pass.Model), tally.Scored, tally.Switched)
	if tally.TextGone > 0 {
		fmt.Printf("%d keep their old score, because their text is gone\n", tally.TextGone)
	}
	if err != nil {
		return fmt.Errorf("stopped early; run it again to go on: %w", err)
	}
	if !pass.Switch {
		return printFlips(ctx, db, pass.Model)
	}
	fmt.Println("New stories show the model that the stages run. If that is another, restart them with this one and switch again.")
	return printVersions(ctx, db)
}

func (c *rescoreCommand) pass(ctx context.Context, db *store.Store) (store.Pass, error) {
	if c.BackTo != "" {
		versions, err := db.Models(ctx)
		if err == nil && !slices.ContainsFunc(versions, func(v store.ModelUse) bool { return v.Model == c.BackTo }) {
			err = fmt.Errorf("no story was scored by %q; tenor rescore --list names the versions", c.BackTo)
		}
		return store.Pass{Model: c.BackTo, Switch: true}, err
	}
	a, err := c.analyzer()
	if err != nil {
		return store.Pass{}, err
	}
	return store.Pass{Model: a.Analyze(message.Story{}).Model, Analyse: a.Analyze, Switch: c.Switch}, nil
}

func printVersions(ctx context.Context, db *store.Store) error {
	versions, err := db.Models(ctx)
	if err != nil {
		return err
	}
	rows := []string{"VERSION\tSCORED\tSHOWN"}
	for _, v := range versions {
		rows = append(rows, fmt.Sprintf("%s\t%d\t%d", printable(v.Model), v.Scored, v.Shown))
	}
	return printColumns(rows)
}

func printFlips(ctx context.Context, db *store.Store, model string) error {
	counts, err := db.FlipCounts(ctx, model)
	if err != nil {
		return err
	}
	if len(counts) == 0 {
		fmt.Println("A switch would change no answer.")
		return nil
	}
	flips, err := db.Flips(ctx, model, flipsShown)
	if err != nil {
		return err
	}
	rows := []string{"", "SHOWN\tNEW\tANSWERS"}
	for _, c := range counts {
		rows = append(rows, fmt.Sprintf("%s\t%s\t%d", cmp.Or(c.From, "not found"), cmp.Or(c.To, "not found"), c.Answers))
	}
	if len(flips) > 0 {
		rows = append(rows, "", "SHOWN\tNEW\tENTITY\tSTORY")
	}
	for _, f := range flips {
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s", f.From, f.To, shorten(f.Entity, 28), shorten(cmp.Or(f.Title, f.Story), 70)))
	}
	return printColumns(append(rows, "", "The view tenor.model_comparison has every answer. Add --switch to show the new ones."))
}

// printColumns aligns rows whose cells are separated by tabs.
func printColumns(rows []string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(table, row) // Flush reports errors
	}
	return table.Flush()
}
