// Package service runs package mentions between the stories and mentions topics.
package service

import (
	"context"
	"fmt"

	"tenor/services/ner-scope/companies"
	"tenor/services/ner-scope/mentions"
	"tenor/shared/message"
	"tenor/shared/model"
	"tenor/shared/stage"
)

// Config is the stage's own settings.
type Config struct {
	Model     string `env:"TENOR_MODEL" help:"A bundled model's name, or a model file. Empty means the default."`
	Companies string `env:"TENOR_COMPANIES" help:"A company directory made by tenor companies import. Empty means the bundled one."`
}

// Run analyses stories until ctx ends.
func Run(ctx context.Context, p *stage.Pipeline, config Config) error {
	m, err := model.Open(config.Model)
	if err != nil {
		return fmt.Errorf("TENOR_MODEL: %w", err)
	}
	directory, err := companies.Open(config.Companies)
	if err != nil {
		return fmt.Errorf("TENOR_COMPANIES: %w", err)
	}
	finder, err := mentions.Load(m, directory)
	if err != nil {
		return fmt.Errorf("TENOR_MODEL: %w", err)
	}
	return p.Transform(ctx, stage.NerScope, func(in stage.Record) (stage.Record, error) {
		// Any client may write to the topic, so ingest's checks are made here too.
		story, err := message.DecodeStory(in.Value, in.Time)
		if err != nil {
			return stage.Record{}, err
		}
		value, err := message.Encode(finder.Find(story))
		return stage.Record{Key: []byte(story.Key), Value: value}, err
	})
}
