package main

import (
	"context"
	"fmt"
	"os"
	"text/tabwriter"

	"tenor/shared/learn"
	"tenor/shared/message"
	"tenor/training/corpus"
	"tenor/training/fit"
	"tenor/training/score"
)

type evalCommand struct {
	Files   []string `arg:"" type:"existingfile" help:"Labelled JSON Lines files."`
	DataDir string   `placeholder:"DIR" help:"Folder that a row's text_from is relative to."`
	JSON    bool     `help:"Print one JSON object for each file."`
	modelFlags
}

func (c *evalCommand) Run(ctx context.Context) error {
	analyzer, err := c.analyzer()
	if err != nil {
		return err
	}
	for _, path := range c.Files {
		set, err := corpus.Read(path, c.DataDir)
		if err != nil {
			return err
		}
		if len(set.Types) == 0 {
			return fmt.Errorf("%s labels no entities", path)
		}
		analysed := make([]message.StorySentiment, len(set.Stories))
		fit.Each(len(analysed), func(i int) {
			if ctx.Err() == nil {
				analysed[i] = analyzer.Analyze(set.Stories[i].Message())
			}
		})
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := c.print(path, analysed[0].Model, score.Set(set, analysed)); err != nil {
			return err
		}
	}
	return nil
}

func (c *evalCommand) print(path, model string, figures []score.Figure) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if c.JSON {
		object := map[string]any{"file": path, "model": model}
		for _, f := range figures {
			object[f.Name] = learn.Round(f.Value)
		}
		return printJSON(object)
	}
	_, _ = fmt.Fprintf(table, "%s, by %s\n", printable(path), printable(model)) // Flush reports errors
	for _, f := range figures {
		_, _ = fmt.Fprintf(table, "  %s\t%g\n", f.Name, learn.Round(f.Value))
	}
	return table.Flush()
}
