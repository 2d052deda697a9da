// Package explorer serves one read-only web page over Tenor's SQL views: movers,
// search, an entity's chart and stories, a story with its evidence marked, and a
// box that analyses a pasted story.
//
// The page is rendered here, and its address holds all its state. It makes no
// outside request, and stores nothing.
package explorer

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/rs/zerolog"

	"tenor/shared/message"
)

// Config is what the explorer reads from its environment.
type Config struct {
	Addr  string   `env:"EXPLORER_ADDR" envDefault:"127.0.0.1:8471" help:"Address of the explorer. It has no login: whoever can reach it can read every story."`
	Hosts []string `env:"EXPLORER_HOSTS" help:"Host names, besides localhost and IP addresses, under which the explorer answers, separated by commas."`
}

// Explorer is the page and what it shows.
type Explorer struct {
	Config
	DatabaseURL string
	// Analyze reads a pasted story. It must be safe for concurrent use.
	Analyze func(message.Story) message.StorySentiment
	Log     zerolog.Logger
}

// Listen opens the explorer's port, for Serve.
func Listen(config Config) (net.Listener, error) {
	listener, err := net.Listen("tcp", config.Addr)
	if err != nil {
		return nil, fmt.Errorf("EXPLORER_ADDR: %w", err)
	}
	return listener, nil
}

// Serve answers until ctx ends, and then returns nil. It closes the listener. The
// database may be down or empty meanwhile.
func (e Explorer) Serve(ctx context.Context, listener net.Listener) error {
	pool, err := pgxpool.New(ctx, e.DatabaseURL)
	if err != nil {
		_ = listener.Close()
		return errors.New("DATABASE_URL is not a Postgres connection string") // the cause may quote the password
	}
	defer pool.Close()
	server := &http.Server{
		Handler:           guard(e.Hosts, newHandler(e, pool)),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          log.New(e.Log, "", 0),
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // no request has anything to lose
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
