package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"tenor/shared/model"
	"tenor/training"
	"tenor/training/fit"
)

type trainCommand struct {
	Files   []string `arg:"" type:"existingfile" help:"Labelled JSON Lines files."`
	Out     string   `required:"" short:"o" placeholder:"FILE" help:"Model file to write. The model is named after it."`
	Words   []string `type:"existingfile" placeholder:"FILE" help:"Word lists for the lexicon."`
	Text    []string `type:"existingfile" placeholder:"FILE" help:"Unlabelled stories, which teach the lexicon the language's words and capitals."`
	DataDir string   `placeholder:"DIR" help:"Folder that a row's text_from is relative to."`

	Iterations int     `default:"80" help:"Most L-BFGS steps."`
	L2         float32 `name:"l2" default:"0.7" help:"Strength of the penalty on large weights."`
	Seed       uint64  `default:"1" help:"The same seed and files give the same model."`

	Export  bool   `xor:"tagger" help:"Write the examples for a neural encoder instead of a model."`
	Encoder string `xor:"tagger" type:"existingfile" placeholder:"FILE" help:"Use this trained encoder instead of fitting a linear tagger."`
	Base    string `xor:"tagger" placeholder:"MODEL" help:"Keep this model's tagger, and fit only calibration and relevance to files that it has not seen."`
}

func (c *trainCommand) Run(ctx context.Context) error {
	if c.L2 <= 0 || c.Iterations <= 0 {
		return errors.New("--l2 and --iterations must be above zero")
	}
	// A folder that cannot be written to should show before the long wait, and a model in use should never be half written.
	out, err := os.CreateTemp(filepath.Dir(c.Out), ".training-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(out.Name()) }()
	if err := errors.Join(c.train(ctx, out), out.Chmod(0o644), out.Close()); err != nil {
		return err
	}
	if err := os.Rename(out.Name(), c.Out); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "wrote", c.Out)
	return nil
}

func (c *trainCommand) train(ctx context.Context, out *os.File) error {
	progress := newProgress()
	defer progress.clear()
	job := training.Job{Seed: c.Seed, Report: progress.show}
	job.Tagger = fit.Options{Iterations: c.Iterations, L2: c.L2, MinCount: 2, MinWeight: 0.08}
	name := strings.TrimSuffix(filepath.Base(c.Out), filepath.Ext(c.Out))
	if err := job.Read(name, training.Sources{Labelled: c.Files, Words: c.Words, Text: c.Text, DataDir: c.DataDir}); err != nil {
		return err
	}
	if c.Export {
		return job.Export(out)
	}
	if c.Base != "" {
		base, err := model.Open(c.Base)
		if err != nil {
			return err
		}
		if err := job.UseBase(base); err != nil {
			return err
		}
	}
	if c.Encoder != "" {
		weights, err := os.ReadFile(c.Encoder)
		if err != nil {
			return err
		}
		job.UseEncoder(weights)
	}
	file, err := job.Train(ctx)
	if err != nil {
		return err
	}
	_, err = out.Write(file)
	return err
}
