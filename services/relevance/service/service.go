// Package service runs the relevance stage between its two topics.
package service

import (
	"context"
	"fmt"

	"tenor/services/relevance/assess"
	"tenor/shared/message"
	"tenor/shared/model"
	"tenor/shared/stage"
)

// Config is what the stage reads from its environment.
type Config struct {
	Model  string `env:"TENOR_MODEL" help:"A bundled model's name, or a model file. Give ner-scope the same one."`
	Method string `env:"TENOR_RELEVANCE" envDefault:"best" help:"How expressions are bound to entities: best, or a method of Ben-Ami et al. such as sentence or sequence."`
}

// Validate refuses a method that does not exist.
func (c Config) Validate() error {
	if _, err := assess.ParseMethod(c.Method); err != nil {
		return fmt.Errorf("TENOR_RELEVANCE: %w", err)
	}
	return nil
}

// Run turns mentions into story sentiment until ctx ends.
func Run(ctx context.Context, p *stage.Pipeline, cfg Config) error {
	file, err := model.Open(cfg.Model)
	if err != nil {
		return fmt.Errorf("TENOR_MODEL: %w", err)
	}
	assessor, err := assess.Load(file, cfg.Method)
	if err != nil {
		return fmt.Errorf("TENOR_MODEL and TENOR_RELEVANCE: %w", err)
	}
	return p.Transform(ctx, stage.Relevance, func(in stage.Record) (stage.Record, error) {
		mentions, err := message.Decode[message.Mentions](in.Value)
		if err != nil {
			return stage.Record{}, err
		}
		if mentions.Schema != message.Schema || mentions.Key == "" || mentions.Model == "" {
			return stage.Record{}, fmt.Errorf("not a mentions message of schema %d, with a key and a model", message.Schema)
		}
		sentiment, err := assessor.Try(mentions)
		if err != nil {
			return stage.Record{}, err
		}
		value, err := message.Encode(sentiment)
		return stage.Record{Key: []byte(mentions.Key), Value: value}, err
	})
}
