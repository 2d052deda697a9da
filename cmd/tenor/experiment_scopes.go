package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"tenor/training/scopes"
)

type scopesExperiment struct {
	File    string   `arg:"" type:"existingfile" help:"Labelled sentences, each with its fold."`
	Only    []string `placeholder:"MODEL" help:"Run only these models, such as ss or best."`
	Folds   []int    `placeholder:"N" help:"Test on these folds. By default all but the first, on which settings were chosen."`
	Words   string   `type:"existingdir" placeholder:"DIR" help:"Word lists. By default word-lists-en beside en.jsonl, and so on."`
	Vectors string   `type:"existingfile" placeholder:"FILE" help:"Word embeddings: a word and its numbers on each line."`
	JSON    bool     `help:"Print the figures as JSON."`
}

func (c *scopesExperiment) Run(ctx context.Context) error {
	corpus, err := scopes.Read(c.File, c.Words, c.Vectors)
	if err != nil {
		return err
	}
	variants, err := c.variants(corpus)
	if err != nil {
		return err
	}
	if c.Folds == nil {
		c.Folds = corpus.Folds()
	}
	if len(c.Folds) == 0 {
		return fmt.Errorf("%s has no fold after the first", c.File)
	}
	progress := newProgress()
	results, err := corpus.Run(ctx, variants, c.Folds, progress.show)
	progress.clear()
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(results.Figures())
	}
	return corpus.Print(os.Stdout, results)
}

// variants returns the models that were asked for, or else all that the corpus allows.
func (c *scopesExperiment) variants(corpus *scopes.Corpus) (chosen []scopes.Variant, err error) {
	var names []string
	for _, v := range scopes.Variants {
		names = append(names, v.Name)
		switch lack := corpus.Lacks(v); {
		case c.Only != nil && !slices.Contains(c.Only, v.Name):
		case lack == "":
			chosen = append(chosen, v)
		case c.Only == nil:
			fmt.Fprintf(os.Stderr, "leaving out %s, which needs %s\n", v.Name, lack)
		default:
			return nil, fmt.Errorf("%s needs %s", v.Name, lack)
		}
	}
	for _, name := range c.Only {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("model %q is not one of %s", name, strings.Join(names, ", "))
		}
	}
	return chosen, nil
}
