package main

import (
	"context"
	"fmt"
	"os"

	"tenor/services/relevance/syntax"
	"tenor/shared/model"
	"tenor/training/treebank"
)

type syntaxExperiment struct {
	File  string   `arg:"" type:"existingfile" help:"A CoNLL-U file to score on, plain or gzipped."`
	Train []string `and:"train" type:"existingfile" placeholder:"FILE" help:"CoNLL-U files to train a new model on, in place of the bundled one."`
	Out   string   `and:"train" type:"path" placeholder:"FILE" help:"Where to write the new model."`
}

func (c *syntaxExperiment) Run(ctx context.Context) error {
	sentences, _, err := treebank.Read(c.File)
	if err != nil {
		return err
	}
	name := syntax.Bundled
	if c.Out != "" {
		data, err := treebank.TrainFile(ctx, c.Train)
		if err != nil {
			return err
		}
		if err := os.WriteFile(c.Out, data, 0o644); err != nil {
			return err
		}
		name = c.Out
	}
	file, err := model.Open(name)
	if err != nil {
		return err
	}
	parser, err := syntax.Load(file)
	if err != nil {
		return err
	}
	tags, heads := treebank.Score(parser, sentences)
	fmt.Printf("%s on %d sentences: tags %.1f%%, UAS %.1f%%\n", file.ID(), len(sentences), 100*tags, 100*heads)
	return nil
}
