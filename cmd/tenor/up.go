package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"tenor/embedded"
	aggregate "tenor/services/aggregate/service"
	nerscope "tenor/services/ner-scope/service"
	relevance "tenor/services/relevance/service"
	"tenor/shared/stage"
)

type upCommand struct {
	Files []string `arg:"" optional:"" help:"Files or folders of news to take in, or - for standard input."`
	Once  bool     `help:"Exit when the files are stored. No HTTP is served and no feed is polled."`
	pipelineFlags
	modelFlags
	inputFlags
}

func (c *upCommand) Run(ctx context.Context) (err error) {
	options, err := c.options()
	if err != nil {
		return err
	}
	for _, path := range c.Files {
		if _, err := os.Stat(path); err != nil && path != "-" {
			return err
		}
	}
	servers, err := embedded.Start(ctx, c.Data, os.Stderr, stage.NewLogger(zerolog.ErrorLevel))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, servers.Stop()) }()
	where := settings{c.Data, servers.Settings}
	p, err := where.connect(ctx)
	if err != nil {
		return err
	}
	defer p.Close()
	db, err := where.database()
	if err != nil {
		return err
	}
	defer db.Close()
	if err := db.Migrate(ctx); err != nil {
		return fmt.Errorf("DATABASE_URL: %w", err)
	}
	ops, stopOps, err := p.ServeOps()
	if err != nil {
		return err
	}
	defer stopOps()

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return servers.Wait(ctx) })
	overrides := append([]string{"TENOR_MODEL=" + c.Model, "TENOR_COMPANIES=" + c.Companies, "TENOR_RELEVANCE=" + c.Relevance}, servers.Settings...)
	group.Go(func() error { return runService(ctx, p, nerscope.Run, overrides) })
	group.Go(func() error { return runService(ctx, p, relevance.Run, overrides) })
	group.Go(func() error { return runService(ctx, p, aggregate.Run, overrides) })

	ways := waysIn{pipeline: p, where: where, database: servers.DatabaseURL, ops: ops}
	var refused error
	stored := false
	group.Go(func() (err error) {
		if !c.Once {
			if err := c.serve(ctx, group, &ways); err != nil {
				return err
			}
		}
		if refused, err = takeIn(ctx, p, db, c.Files, options); err != nil {
			return err
		}
		if stored = true; c.Once {
			stop()
			fmt.Printf("\nTo explore the results or add to them: tenor up%s\n", where.flag())
			return nil
		}
		if refused != nil {
			fmt.Fprintln(os.Stderr, refused)
		}
		return ways.show()
	})
	switch err := group.Wait(); {
	case err != nil && !errors.Is(err, context.Canceled):
		return err
	case !stored && (c.Once || len(c.Files) > 0):
		return errors.New("stopped before everything was stored; the same command goes on from here and counts nothing twice")
	case c.Once:
		return refused
	}
	return nil
}

// runService runs a stage as its own binary would.
func runService[C any](ctx context.Context, p *stage.Pipeline, run func(context.Context, *stage.Pipeline, C) error, overrides []string) error {
	config, err := stage.Load[C](overrides...)
	if err != nil {
		return err
	}
	return run(ctx, p, config)
}
