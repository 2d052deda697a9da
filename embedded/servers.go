// Package embedded stands in for the Kafka and Postgres that the environment
// does not name, with servers whose data lives in one folder.
package embedded

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/rs/zerolog"

	"tenor/embedded/broker"
	"tenor/embedded/postgres"
)

// Servers is whichever of the two had to be started.
type Servers struct {
	// Settings are the NAME=value variables that point at them. They hold a password.
	Settings []string
	// DatabaseURL names a file that holds the password, so it may be shown.
	// It is empty unless Postgres is embedded.
	DatabaseURL string

	lock     *os.File
	broker   *broker.Broker
	postgres *postgres.Server
}

// Start takes dir for this process and starts the servers. ctx bounds only the
// start. Slow first-time steps are announced on progress.
func Start(ctx context.Context, dir string, progress io.Writer, log zerolog.Logger) (*Servers, error) {
	s := new(Servers)
	if err := s.start(ctx, dir, progress, log); err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	return s, nil
}

func (s *Servers) start(ctx context.Context, dir string, progress io.Writer, log zerolog.Logger) (err error) {
	needBroker, needPostgres := os.Getenv("KAFKA_BROKERS") == "", os.Getenv("DATABASE_URL") == ""
	if !needBroker && !needPostgres {
		return nil
	}
	if s.lock, err = claim(dir); err != nil {
		return err
	}
	if needPostgres {
		if s.postgres, err = postgres.Start(ctx, filepath.Join(dir, "postgres"), progress); err != nil {
			return err
		}
		if s.DatabaseURL, err = movePassword(s.postgres.URL(), filepath.Join(dir, "pgpass")); err != nil {
			return err
		}
		s.Settings = append(s.Settings, "DATABASE_URL="+s.postgres.URL())
	}
	if needBroker {
		if s.broker, err = broker.Start(filepath.Join(dir, "broker"), log); err != nil {
			return fmt.Errorf("broker in %s: %w", dir, err)
		}
		s.Settings = append(s.Settings, "KAFKA_BROKERS="+s.broker.Addr())
	}
	_, err = s.lock.WriteString(strings.Join(s.Settings, "\n"))
	return err
}

// movePassword writes a URL's password to a libpq password file, and returns a URL that names the file.
func movePassword(database, path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	address, err := url.Parse(database)
	if err != nil {
		return "", err
	}
	password, _ := address.User.Password()
	address.User = url.User(address.User.Username())
	// libpq does not read a plus sign as a space.
	address.RawQuery = "passfile=" + strings.NewReplacer("+", "%20", "%2F", "/").Replace(url.QueryEscape(path))
	return address.String(), os.WriteFile(path, fmt.Appendf(nil, "%s:*:%s:%s\n", address.Host, address.User, password), 0o600)
}

// Wait returns nil when ctx ends, or an error if Postgres ends first.
func (s *Servers) Wait(ctx context.Context) error {
	var ended <-chan struct{}
	if s.postgres != nil {
		ended = s.postgres.Done()
	}
	select {
	case <-ctx.Done():
		return nil
	case <-ended:
		return errors.New("the embedded Postgres has stopped; starting again recovers its data")
	}
}

// Stop shuts the servers down and frees the folder.
func (s *Servers) Stop() (err error) {
	if s.broker != nil {
		s.broker.Stop()
	}
	if s.postgres != nil {
		err = s.postgres.Stop()
	}
	if s.lock != nil {
		err = errors.Join(err, s.lock.Close())
	}
	return err
}
