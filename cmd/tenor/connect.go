package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"tenor/embedded"
	aggregate "tenor/services/aggregate/service"
	"tenor/services/aggregate/store"
	"tenor/shared/stage"
)

// patience is how long a command waits for a server that a service would wait for for ever.
const patience = 10 * time.Second

// pipelineFlags are the flags of every command that works on a pipeline.
type pipelineFlags struct {
	Data string `env:"TENOR_DATA" default:".tenor" placeholder:"DIR" help:"Folder of the embedded broker and Postgres, which serve unless KAFKA_BROKERS or DATABASE_URL is set. By default ${default}."`
}

// pipeline finds the servers: in the environment, or else in the folder of a running tenor up.
func (f pipelineFlags) pipeline() settings { return settings{f.Data, embedded.Running(f.Data)} }

// settings say where a pipeline is.
type settings struct {
	data      string
	overrides []string // NAME=value, which win over the environment
}

// flag is what another command needs to find the same folder.
func (s settings) flag() string {
	if s.data == cmp.Or(os.Getenv("TENOR_DATA"), ".tenor") {
		return ""
	}
	return " --data '" + strings.ReplaceAll(s.data, "'", `'\''`) + "'"
}

func (s settings) require(name string) error {
	if os.Getenv(name) == "" && !slices.ContainsFunc(s.overrides, func(o string) bool { return strings.HasPrefix(o, name+"=") }) {
		return fmt.Errorf("%s is not set, and no tenor up is running in %s", name, s.data)
	}
	return nil
}

// connect joins Kafka, creating the pipeline's topics if need be.
func (s settings) connect(ctx context.Context) (*stage.Pipeline, error) {
	p, err := s.open()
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
func (s settings) open() (*stage.Pipeline, error) {
	if err := s.require("KAFKA_BROKERS"); err != nil {
		return nil, err
	}
	config, err := stage.Load[stage.Config](s.overrides...)
	if err != nil {
		return nil, err
	}
	if config.LogLevel == zerolog.InfoLevel {
		config.LogLevel = zerolog.WarnLevel // a command reports its own progress
	}
	return stage.Open(config, stage.NewLogger(config.LogLevel))
}

func (s settings) databaseURL() (string, error) {
	if err := s.require("DATABASE_URL"); err != nil {
		return "", err
	}
	config, err := stage.Load[aggregate.Config](s.overrides...)
	return config.DatabaseURL, err
}

// database opens Postgres without touching the network.
func (s settings) database() (*store.Store, error) {
	url, err := s.databaseURL()
	if err != nil {
		return nil, err
	}
	return store.Open(url)
}
