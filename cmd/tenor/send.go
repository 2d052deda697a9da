package main

import (
	"cmp"
	"context"
	"os"

	"tenor/services/ingest/readers"
	"tenor/services/ingest/service"
	"tenor/shared/stage"
)

type sendCommand struct {
	Files []string `arg:"" help:"Files or folders, or - for standard input."`
	pipelineFlags
	inputFlags
}

func (c *sendCommand) Run(ctx context.Context) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	p, err := c.pipeline().connect(ctx)
	if err != nil {
		return err
	}
	defer p.Close()
	summary, err := sendFiles(ctx, p, c.Files, options)
	return cmp.Or(err, summary.Err())
}

// sendFiles reports on standard error.
func sendFiles(ctx context.Context, p *stage.Pipeline, paths []string, options readers.Options) (readers.Summary, error) {
	return service.SendFiles(ctx, p, paths, options, os.Stderr)
}
