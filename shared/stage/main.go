package stage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/rs/zerolog"
	"golang.org/x/term"
)

// Main is the whole of a service's main function. It loads Config and the
// service's own C from the environment, serves the ops endpoints, waits for the
// topics, and calls run until SIGINT or SIGTERM. Args are pointers to kong
// structs, for a service that has a command line.
func Main[C any](name string, run func(context.Context, *Pipeline, C) error, args ...any) {
	cli := struct {
		Health bool `help:"Exit with 0 if the service at TENOR_OPS_ADDR is ready."`
		kong.Plugins
	}{Plugins: args}
	kong.Parse(&cli, kong.Name(name), kong.Description(describe(slices.Concat(Variables[C](), Variables[Config]()))))

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	config, err := Load[Config]()
	log := NewLogger(config.LogLevel).With().Str("service", name).Logger()
	switch {
	case err != nil:
	case cli.Health:
		err = probe(ctx, config.OpsAddr)
	default:
		err = serve(ctx, config, log, run)
	}
	if err != nil && !errors.Is(err, context.Canceled) {
		log.Fatal().Msg(err.Error())
	}
}

func serve[C any](ctx context.Context, config Config, log zerolog.Logger, run func(context.Context, *Pipeline, C) error) error {
	own, err := Load[C]()
	if err != nil {
		return err
	}
	p, err := Open(config, log)
	if err != nil {
		return err
	}
	defer p.Close()
	addr, stop, err := p.ServeOps()
	if err != nil {
		return err
	}
	defer stop()
	log.Info().Str("ops", addr).Str("prefix", config.Prefix).Msg("starting")
	if err := p.EnsureTopics(ctx); err != nil {
		return err
	}
	return run(ctx, p, own)
}

// NewLogger logs to standard error: readably on a terminal, as JSON lines otherwise.
func NewLogger(level zerolog.Level) zerolog.Logger {
	log := zerolog.New(os.Stderr)
	if term.IsTerminal(int(os.Stderr.Fd())) {
		log = zerolog.New(zerolog.ConsoleWriter{Out: os.Stderr})
	}
	return log.Level(level).With().Timestamp().Logger()
}

func describe(variables []Variable) string {
	var b strings.Builder
	b.WriteString("A stage of the Tenor pipeline, set up by these variables.\n")
	for _, v := range variables {
		fmt.Fprintf(&b, "\n    %s=%s\n        %s", v.Name, v.Default, v.Help)
	}
	return b.String()
}
