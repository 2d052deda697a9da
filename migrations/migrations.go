// Package migrations holds the schema "tenor" and brings a database up to date with it.
package migrations

import (
	"context"
	"embed"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

//go:embed *.sql
var files embed.FS

// Apply runs the migrations that the database lacks. Any number of processes may call it at once.
func Apply(ctx context.Context, config *pgx.ConnConfig) error {
	// Goose's own lock would come too late: its table lives in the schema.
	guard, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer func() { _ = guard.Close(ctx) }() // frees the lock
	if _, err := guard.Exec(ctx, "SELECT pg_advisory_lock(1952804463, 0)"); err != nil {
		return err
	}
	// Not IF NOT EXISTS, which needs the right to create a schema even when there is one.
	if _, err := guard.Exec(ctx, `DO $$ BEGIN
		IF to_regnamespace('tenor') IS NULL THEN CREATE SCHEMA tenor; END IF; END $$`); err != nil {
		return err
	}
	db := stdlib.OpenDB(*config)
	defer func() { _ = db.Close() }()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, files, goose.WithTableName("tenor.migrations"))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}
