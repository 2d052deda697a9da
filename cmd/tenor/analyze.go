package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"runtime"

	"golang.org/x/sync/errgroup"

	"tenor/services/ingest/readers"
	"tenor/shared/message"
)

type analyzeCommand struct {
	Files  []string `arg:"" optional:"" help:"Files or folders of news. Standard input if there are none."`
	Format string   `enum:"auto,table,json" default:"auto" help:"table, or json for one story-sentiment message a line. auto is a table on a terminal."`
	modelFlags
	inputFlags
}

func (c *analyzeCommand) Run(ctx context.Context) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	analyzer, err := c.analyzer()
	if err != nil {
		return err
	}
	render := renderJSON
	if c.Format == "table" || c.Format == "auto" && isTerminal(os.Stdout) {
		render = renderTable
	}
	options.TimeOptional = true
	reader := readers.New(options)
	err = printInOrder(ctx, reader.Files(ctx, c.Files), func(story message.Story) ([]byte, error) {
		return render(analyzer.Analyze(story))
	})
	if err != nil {
		return err
	}
	summary := reader.Summary()
	fmt.Fprintln(os.Stderr, summary)
	if summary.Refused > 0 {
		return fmt.Errorf("%d of %d records were refused", summary.Refused, summary.Read)
	}
	return nil
}

func renderJSON(story message.StorySentiment) ([]byte, error) {
	line, err := message.Encode(story)
	return append(line, '\n'), err
}

// printInOrder renders stories on all cores, and prints each as soon as those before it are printed.
func printInOrder(ctx context.Context, stories readers.Stories, render func(message.Story) ([]byte, error)) error {
	type job struct {
		story message.Story
		done  chan []byte
	}
	cores := runtime.GOMAXPROCS(0)
	waiting, printing := make(chan job, 8*cores), make(chan job, 8*cores)
	group, stopped := errgroup.WithContext(ctx)
	// Not in the group, since a read of standard input cannot be interrupted.
	go func() {
		defer close(waiting)
		defer close(printing)
		for story, refusal := range stories {
			if refusal != nil {
				fmt.Fprintln(os.Stderr, refusal)
				continue
			}
			j := job{story, make(chan []byte, 1)}
			printing <- j
			waiting <- j
		}
	}()
	for range cores {
		group.Go(func() error {
			for j, ok := receive(stopped, waiting); ok; j, ok = receive(stopped, waiting) {
				out, err := render(j.story)
				if err != nil {
					return err
				}
				j.done <- out
			}
			return nil
		})
	}
	group.Go(func() error {
		out := bufio.NewWriterSize(os.Stdout, 1<<16)
		for j, ok := receive(stopped, printing); ok; j, ok = receive(stopped, printing) {
			rendered, _ := receive(stopped, j.done)
			_, err := out.Write(rendered)
			if len(printing) == 0 {
				err = out.Flush()
			}
			if err != nil {
				return err
			}
		}
		if err := out.Flush(); err != nil {
			return err
		}
		return ctx.Err()
	})
	return group.Wait()
}

// receive reports false once the channel is closed or ctx has ended.
func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-ctx.Done():
	}
	return value, ok && ctx.Err() == nil
}
