// Command ingest turns files, feeds and HTTP requests into clean stories on Kafka.
package main

import (
	"cmp"
	"context"
	"os"

	"tenor/services/ingest/readers"
	"tenor/services/ingest/service"
	"tenor/shared/stage"
)

func main() {
	var args struct {
		Files []string         `arg:"" optional:"" help:"Files or folders to send, or - for standard input. With none, serve HTTP and poll the feeds."`
		Input readers.Settings `embed:""`
	}
	stage.Main(stage.Ingest, func(ctx context.Context, p *stage.Pipeline, config service.Config) error {
		config.Settings = args.Input // the flags default to the same variables
		if len(args.Files) == 0 {
			return service.Run(ctx, p, config)
		}
		options, err := config.Apply(readers.Options{})
		if err != nil {
			return err
		}
		p.Ready()
		summary, err := service.SendFiles(ctx, p, args.Files, options, os.Stderr)
		return cmp.Or(err, summary.Err())
	}, &args)
}
