package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"strings"

	"golang.org/x/sync/errgroup"

	"tenor/explorer"
	ingest "tenor/services/ingest/service"
	"tenor/shared/message"
	"tenor/shared/stage"
)

// waysIn are the addresses of a running tenor up.
type waysIn struct {
	pipeline                        *stage.Pipeline
	where                           settings
	database, ops, ingest, explorer string
}

// serve starts ingest's endpoint and feeds, and the explorer.
func (c *upCommand) serve(ctx context.Context, group *errgroup.Group, ways *waysIn) error {
	intake, intakeListener, err := listen("INGEST_ADDR", ingest.Listen)
	if err != nil {
		return err
	}
	intake.Settings, ways.ingest = c.Input, intakeListener.Addr().String()
	group.Go(func() error { return ingest.Serve(ctx, ways.pipeline, intake, intakeListener) })

	url, err := ways.where.databaseURL()
	if err != nil {
		return err
	}
	analyzer, err := c.analyzer()
	if err != nil {
		return err
	}
	page, pageListener, err := listen("EXPLORER_ADDR", explorer.Listen)
	if err != nil {
		return err
	}
	ways.explorer = pageListener.Addr().String()
	group.Go(func() error {
		return explorer.Explorer{Config: page, DatabaseURL: url, Analyze: analyzer.Analyze, Log: ways.pipeline.Log}.Serve(ctx, pageListener)
	})
	return nil
}

// listen takes any free port if the variable is unset and its default is taken, as by another pipeline.
func listen[C any](variable string, open func(C) (net.Listener, error)) (C, net.Listener, error) {
	try := func(overrides ...string) (C, net.Listener, error) {
		config, err := stage.Load[C](overrides...)
		if err != nil {
			return config, nil, err
		}
		listener, err := open(config)
		return config, listener, err
	}
	config, listener, err := try()
	if err != nil && os.Getenv(variable) == "" {
		return try(variable + "=127.0.0.1:0")
	}
	return config, listener, err
}

func (w waysIn) show() error {
	config, err := stage.Load[stage.Config](w.where.overrides...)
	if err != nil {
		return err
	}
	fmt.Printf("\nExplorer  http://%s\n", w.explorer)
	fmt.Printf("SQL       psql \"%s\" -c 'TABLE tenor.sentiment_daily'\n", cmp.Or(w.database, "$DATABASE_URL"))
	fmt.Printf("Kafka     kcat -C -b %s -t %s\n", strings.Join(config.Brokers, ","), w.pipeline.Name(message.TopicStorySentiment))
	fmt.Printf("Send      tenor send%s FILE, or POST to http://%s/stories\n", w.where.flag(), w.ingest)
	fmt.Printf("Metrics   http://%s/metrics\n\nRunning. Ctrl-C stops.\n", w.ops)
	return nil
}
