package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/rs/zerolog"

	"tenor/explorer"
	"tenor/shared/stage"
)

type serveCommand struct {
	Addr string `placeholder:"HOST:PORT" help:"Where to listen, in place of EXPLORER_ADDR or 127.0.0.1:8471. There is no login."`
	pipelineFlags
	modelFlags
}

func (c *serveCommand) Run(ctx context.Context) error {
	config, err := stage.Load[explorer.Config]()
	if err != nil {
		return err
	}
	config.Addr = cmp.Or(c.Addr, config.Addr)
	url, err := c.pipeline().databaseURL()
	if err != nil {
		return err
	}
	analyzer, err := c.analyzer()
	if err != nil {
		return err
	}
	listener, err := explorer.Listen(config)
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "explorer: http://%s\n", listener.Addr())
	return explorer.Explorer{Config: config, DatabaseURL: url, Analyze: analyzer.Analyze, Log: stage.NewLogger(zerolog.WarnLevel)}.Serve(ctx, listener)
}
