package main

import (
	"context"
	"os"

	"tenor/training/corpus"
	"tenor/training/relevance/experiment"
)

type relevanceExperiment struct {
	File    string `arg:"" type:"existingfile" help:"Labelled stories."`
	Second  string `arg:"" optional:"" type:"existingfile" help:"Labelled stories of another domain, for the cross-domain figures."`
	DataDir string `placeholder:"DIR" help:"Folder that a row's text_from is relative to."`
	JSON    bool   `help:"Print the figures as JSON."`
}

func (c *relevanceExperiment) Run(ctx context.Context) error {
	var sets []*corpus.Set
	for _, path := range []string{c.File, c.Second} {
		if path == "" {
			continue
		}
		set, err := corpus.Read(path, c.DataDir)
		if err != nil {
			return err
		}
		sets = append(sets, set)
	}
	progress := newProgress()
	report, err := experiment.Run(ctx, progress.show, sets...)
	progress.clear()
	if err != nil {
		return err
	}
	if !c.JSON {
		return report.WriteTables(os.Stdout)
	}
	return printJSON(report)
}
