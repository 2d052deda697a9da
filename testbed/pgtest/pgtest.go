// Package pgtest gives each test an empty database on a real Postgres: the
// server named by TENOR_TEST_DATABASE_URL, or else an embedded one that the
// test binary's tests share.
package pgtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"tenor/embedded/postgres"
)

var stop = func() {}

var serverURL = sync.OnceValues(func() (string, error) {
	if address := os.Getenv("TENOR_TEST_DATABASE_URL"); address != "" {
		return address, nil
	}
	dir, err := os.MkdirTemp("", "tenor-pgtest-")
	if err != nil {
		return "", err
	}
	server, err := postgres.Start(context.Background(), dir, os.Stderr)
	if err != nil {
		_ = os.RemoveAll(dir)
		return "", err
	}
	stop = func() {
		_ = server.Stop()
		_ = os.RemoveAll(dir)
	}
	return server.URL(), nil
})

// Stop ends the embedded server, if one was started, and removes its files.
// Defer it in TestMain.
func Stop() { stop() }

// New returns the URL of an empty database, which is dropped when the test ends.
func New(t testing.TB) string {
	t.Helper()
	server, err := serverURL()
	if err != nil {
		t.Fatal(err)
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal("TENOR_TEST_DATABASE_URL is not a URL")
	}
	name := "tenor_test_" + strings.ToLower(rand.Text())
	exec(t, server, "CREATE DATABASE "+name)
	t.Cleanup(func() { exec(t, server, "DROP DATABASE "+name+" WITH (FORCE)") })
	address.Path = name
	return address.String()
}

func exec(t testing.TB, server, sql string) {
	t.Helper()
	ctx := context.Background() // the test's own is cancelled before its cleanup runs
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, sql); err != nil {
		t.Fatal(err)
	}
}
