package main

import (
	"context"
	"time"

	"github.com/rs/zerolog"

	"tenor/shared/stage"
)

// patience is how long a command waits for a server that a service would wait for for ever.
const patience = 10 * time.Second

// connect joins the pipeline that the environment names, creating its topics if need be.
// Overrides are NAME=value.
func connect(ctx context.Context, overrides ...string) (*stage.Pipeline, error) {
	p, err := open(overrides...)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := p.EnsureTopics(ctx); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// open is connect for a command that must create nothing.
func open(overrides ...string) (*stage.Pipeline, error) {
	config, err := stage.Load[stage.Config](overrides...)
	if err != nil {
		return nil, err
	}
	if config.LogLevel == zerolog.InfoLevel {
		config.LogLevel = zerolog.WarnLevel // a command reports its own progress
	}
	return stage.Open(config, stage.NewLogger(config.LogLevel))
}
