// Package service runs the ingest stage: its HTTP endpoint and feeds, or a list of files.
package service

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"tenor/services/ingest/api"
	"tenor/services/ingest/feeds"
	"tenor/services/ingest/publish"
	"tenor/services/ingest/readers"
	"tenor/shared/stage"
)

// Config is what ingest reads from its environment.
type Config struct {
	Addr  string `env:"INGEST_ADDR" envDefault:"127.0.0.1:8470" help:"Address of POST /stories. Off loopback it needs INGEST_TOKEN."`
	Token string `env:"INGEST_TOKEN" help:"Secret that requests must send as Authorization: Bearer."`

	Feeds        feeds.List    `env:"INGEST_FEEDS" help:"RSS and Atom addresses to poll, separated by commas or spaces."`
	FeedInterval time.Duration `env:"INGEST_FEED_INTERVAL" envDefault:"1m" help:"Time between polls of a feed."`
	FeedSilence  time.Duration `env:"INGEST_FEED_SILENCE" envDefault:"24h" help:"Time with no new story after which a feed counts as silent."`

	readers.Settings
}

// Validate names the first variable with a bad value.
func (c Config) Validate() error {
	host, _, err := net.SplitHostPort(c.Addr)
	switch {
	case err != nil:
		return errors.New("INGEST_ADDR: want host:port")
	case c.Token == "" && host != "localhost" && !net.ParseIP(host).IsLoopback():
		return fmt.Errorf("INGEST_TOKEN: a token is needed to listen on %s, which other machines can reach", c.Addr)
	case c.FeedInterval <= 0:
		return errors.New("INGEST_FEED_INTERVAL: want a positive duration")
	case c.FeedSilence <= 0:
		return errors.New("INGEST_FEED_SILENCE: want a positive duration")
	}
	_, err = c.Apply(readers.Options{})
	return err
}

// Run serves HTTP and polls the feeds until ctx ends, and then returns nil.
func Run(ctx context.Context, p *stage.Pipeline, config Config) error {
	listener, err := Listen(config)
	if err != nil {
		return err
	}
	return Serve(ctx, p, config, listener)
}

// Listen is the first half of Run, for a caller that wants to know the port.
func Listen(config Config) (net.Listener, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", config.Addr)
	if err != nil {
		return nil, fmt.Errorf("INGEST_ADDR: %w", err)
	}
	return listener, nil
}

// shutdownGrace outlasts a request's wait for Kafka.
const shutdownGrace = 10 * time.Second

// Serve is the second half of Run. It closes the listener.
func Serve(ctx context.Context, p *stage.Pipeline, config Config, listener net.Listener) error {
	options, err := config.Apply(readers.Options{})
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	publisher := publish.New(p)
	server := &http.Server{
		Handler:           api.New(publisher, options, config.Token),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          log.New(p.Log, "", 0),
	}
	poller := feeds.Poller{Pipeline: p, Publisher: publisher, Options: options, Interval: config.FeedInterval, Silence: config.FeedSilence}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return poller.Run(ctx, config.Feeds) })
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		<-ctx.Done()
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
		defer cancel()
		if server.Shutdown(grace) != nil {
			return server.Close()
		}
		return nil
	})
	p.Log.Info().Str("url", "http://"+listener.Addr().String()+"/stories").Int("feeds", len(config.Feeds)).Msg("taking stories")
	p.Ready()
	return group.Wait()
}
